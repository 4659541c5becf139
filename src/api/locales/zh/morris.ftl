# src/rules/morris/refusal.rs

expected_morris_move = 应写成 d2、d2-d3 或 d2-d3xa1 的形式

not_a_point = { $point } 不是棋盘上的点
must_place = { WORD($seat) }手中还有棋子，必须先摆子
must_move = { WORD($seat) }的棋子已经摆完，只能走子，如 d2-d3
no_man = { $point } 没有{ WORD($seat) }的棋子
not_adjacent = { $to } 与 { $from } 不相邻，而{ WORD($seat) }不能飞子
instant_return = { $from } 的棋子刚刚成三，不能立即走回 { $to } 再次成三
must_remove = 这步成三，必须提走{ WORD($seat) }一子：请加上 x 和该子的位置
no_mill = 这步没有成三，不能提子
protected_by_mill = { $point } 的棋子已成三，{ WORD($seat) }还有散子时不能提它

morris_field_count = 局面有五段：24 个点、行棋方 w 或 b、双方各自手中的子数、未成三的步数
bad_board = 棋盘应是 24 个字符，每个为 W、B 或句点，不能是“{ $text }”
bad_hand = 手中的子数必须是 0 到 { $most }，不能是“{ $text }”
bad_bar = 禁止的着法应是刚成三的棋子立即走回再次成三的那一步，如 b2-d2，“{ $text }”不是
bad_mill_counter = 未成三的步数必须是 0 到 65535，不能是“{ $text }”

too_many_men = { WORD($seat) }最多有 { $most } 子，现有 { $men } 子
too_few_men = { WORD($seat) }刚走完，却已不足 3 子
no_man_placed = { WORD($seat) }刚走完，棋盘上却没有其棋子
counter_while_placing = 手中还有棋子时，未成三的步数必须是 0
hands_out_of_step = 轮流摆子时，不可能白方手中 { $white_hand } 子、黑方手中 { $black_hand } 子而轮到{ WORD($mover) }走
