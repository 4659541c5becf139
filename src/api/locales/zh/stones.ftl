# src/rules/grid/refusal.rs

expected_point = 应写成列的字母加行的数字，如 h8
off_board = { $point } 在棋盘之外，棋盘从 a1 到 { $corner }
row_count = 棋盘是 { $size } 路，局面却有 { $rows } 行
row_length = 第 { $row } 行应有 { $size } 个点，现有 { $points } 个
unknown_stone = 第 { $row } 行有“{ $symbol }”：黑子写作 x，白子写作 o，空位写作数字

# src/rules/gomoku/refusal.rs

overline = 长连禁手，黑方不能下在 { $point }
double_four = 四四禁手，黑方不能下在 { $point }
double_three = 三三禁手，黑方不能下在 { $point }
no_passes = 只有连珠在打开 pass 选项或采用连珠开局规则时，才能停一手
early_pass = 下满 { $stones } 子之后才能停一手
choice_not_open = 现在没有开局规则允许这样选择
not_at_centre = 第一手必须下在 { $centre }
too_far_from_centre = 这一手必须下在距 { $centre } 不超过 { $most } 路的范围内
too_near_centre = 这一手必须距 { $centre } 至少 { $least } 路
must_choose_colour = 开局方必须选择颜色：keep 执黑，swap 执白
must_declare = 必须先声明第五手的打点数：declare-1 到 declare-{ $most }
must_offer = 黑方必须给出第五手的打点，共 { $count } 个，如 offer-h9
equivalent_offer = 这个打点与已给出的 { $point } 相同或对称
must_pick_offer = 白方必须从打点中选一个作为第五手：{ $choices }
bad_gomoku_state = 行棋方之后只能写 pass，或写尚未结束的开局的各步着法，且须与棋盘相符
opening_size = 开局规则需要至少 { $least } 路棋盘，不能是 { $size } 路
gomoku_field_count = 局面的写法是：各行用 / 连接，空一格，再写行棋方 b 或 w
mover_has_five = 轮到{ WORD($seat) }走，但{ WORD($seat) }在 { $point } 已经连成五子
renju_size = 连珠只用 { $expected } 路棋盘，不能是 { $size } 路

# src/rules/connect6/refusal.rs

connect6_field_count = 局面的写法是：各行用 / 连接，再写行棋方 b 或 w，以及本回合还可落几子
bad_stones_left = 本回合还可落的子数只能是 1 或 2
bad_stones_left_in_mini = 在 mini 规则下，本回合还可落的子数只能是 1
both_have_six = 双方都已连成六子
