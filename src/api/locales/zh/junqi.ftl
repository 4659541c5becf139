# src/rules/junqi/refusal.rs

expected_junqi_move = 应写成两个位置，如 g6-g7；跳过写作 pass

not_a_station = { $point } 不是可以落子的位置
seat_is_out = { WORD($seat) }不在对局中
immovable = { PIECE($piece) }不能移动
in_headquarters = 大本营里的棋子不能移动
attacks_own_piece = { $point } 是己方的棋子
attacks_partner = { $point } 是对家的棋子
attacks_camp = 不能攻击 { $point } 行营里的棋子
railway_blocked = 通往 { $to } 的铁路被挡住了
turns_corner = 只有工兵能在铁路上拐弯
out_of_reach = 从 { $from } 到 { $to }，公路一步走不到，铁路也不通

layout_count = { $players } 人对局需要 { $players } 个布局，现有 { $layouts } 个
hidden_rank = 每枚棋子都必须标明，局面里却有 ?
junqi_field_count = 局面应是每方一个布局，或者八段：四方的棋子、行棋方、未交战的步数、跳过次数、已亮的军旗
unknown_seat = “{ $text }”不是座位
bad_quiet_count = “{ $text }”不是未交战的步数
bad_passes = 跳过次数应是四个 0 到 5 的数，用逗号连接
bad_piece = “{ $text }”应是 987654321BMF 之一加上位置；每枚棋子都必须标明

too_many_of_rank = { PIECE($piece) }最多有 { $most } 个
shared_station = { $point } 有两枚棋子
misplaced_piece = { PIECE($piece) }不可能布在 { $point }
seat_not_in_play = 单挑时这个座位没有人
no_flag = 尚未出局的一方必须有军旗
flag_revealed_early = 司令还在，不能亮军旗
too_many_passes = 跳过五次的一方已经出局
mover_is_out = 轮到{ WORD($seat) }走，但{ WORD($seat) }没有棋子

bad_format = 布局是用 / 连接的六行，每行五个字符，取自 987654321BMF 和句点
jql_size = .jql 文件应有 { $expected } 字节，现有 { $size } 字节
jql_unknown_byte = 第 { $slot } 个位置的字节是 { $byte }，不是棋子
camp_occupied = 行营里不能布子（第 { $row } 排第 { $column } 列）
wrong_counts = { PIECE($piece) }应有 { $expected } 个，现有 { $count } 个
flag_not_in_headquarters = 军旗必须放在大本营（目前在第 { $row } 排第 { $column } 列）
mine_too_far_forward = 地雷只能放在最后两排（目前在第 { $row } 排第 { $column } 列）
bomb_in_front_row = 炸弹不能放在第一排（目前在第 { $row } 排第 { $column } 列）

partner_needs_four = 双明需要四个人
first_not_in_play = 单挑时，选项 first 只能是 south 或 north
