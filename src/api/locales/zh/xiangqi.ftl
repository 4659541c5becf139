# src/rules/xiangqi/refusal.rs

expected_xiangqi_move = 请用中文记谱（炮二平五）、ICCS 坐标（h2e2）或 WXF（C2=5）
expected_san_move = 应写成 Che2 的形式

opponents_piece = { $point } 是{ WORD($seat) }的{ PIECE($piece, $seat) }，现在轮到{ WORD($mover) }走
stays_put = { PIECE($piece) }不能停在原位 { $point }
takes_own_piece = 不能吃己方在 { $point } 的{ PIECE($piece, $seat) }
flying_general = 将帅不能照面
into_check = 不能送将：走后会被 { $point } 的{ PIECE($piece) }将军

not_a_king_move = 帅（将）每步只能直走或横走一格
not_an_advisor_move = 仕（士）每步只能斜走一格
leaves_palace = { PIECE($piece) }不能走出九宫
not_an_elephant_move = 相（象）只能走田字
elephant_crosses_river = 相（象）不能过河
elephant_blocked = 塞象眼，{ $point } 有子
not_a_horse_move = 马只能走日字
horse_blocked = 蹩马腿，{ $point } 有子
not_in_line = { PIECE($piece) }只能直走或横走
line_blocked = { PIECE($piece) }被 { $point } 的棋子挡住了
not_one_screen =
    { $screens ->
        [0] 炮要隔一个子才能吃子，这里没有炮架
       *[other] 炮只能隔一个子吃子，这里隔了 { $screens } 个
    }
not_a_pawn_move = 兵（卒）每步只能向前走一格，过河后才可以横走一格
pawn_sideways = 兵（卒）过河之前不能横走
pawn_backward = 兵（卒）不能后退

no_such_piece = { WORD($seat) }没有这个{ PIECE($piece, $seat) }
no_such_move = { $point } 的{ PIECE($piece) }不能这样走
no_piece_fits = 没有棋子能走这步棋

rank_count = FEN 应有 10 条横线，现有 { $ranks } 条
rank_length = 第 { $rank } 条横线应有 9 个点，现有 { $points } 个
unknown_piece = 第 { $rank } 条横线上的“{ $symbol }”不是棋子
unknown_fen_side = 行棋方应写作 w、r 或 b，不能是“{ $text }”
bad_fen_counter = “{ $text }”不是 0 到 65535 的计数
too_many_counters = FEN 末尾最多有两个计数

no_king = { WORD($seat) }没有{ PIECE("king", $seat) }
too_many_pieces = { WORD($seat) }最多有 { $most } 个{ PIECE($piece, $seat) }，现在 { $points } 都有
unreachable_point = { WORD($seat) }的{ PIECE($piece, $seat) }不可能走到 { $point }
kings_face = 将帅照面：{ $point } 与 { $checker } 之间没有棋子
left_in_check = { WORD($seat) }在 { $point } 的{ PIECE("king", $seat) }正被 { $checker } 将军，却轮到{ WORD($mover) }走
