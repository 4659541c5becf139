# src/rules/error.rs

unreadable_move = “{ $text }”不是着法，{ $cause }
ambiguous_move = “{ $text }”有多种走法：{ $candidates }
illegal_move = { $move }：{ $cause }
at_move = 第 { $move_number } 手：{ $cause }
at_game = 第 { $game_number } 局：{ $cause }
at_opening = 第 { $opening_number } 个开局：{ $cause }
at_seat = { WORD($seat) }：{ $cause }
at_property = 属性 { $property }：{ $cause }

# src/rules/refusal.rs

move_after_end = 对局已经结束（{ WORD($ending) }）
forfeit_as_move = 这不是着法；认输请发送 resign 操作
turn_too_long = 超出了本回合还能走的步数
turn_unfinished = 本回合还没有走完

moves_without_position = 这种棋没有固定的开局，有着法就必须给出局面
position_too_long = 局面最长 { $limit } 字节，现有 { $length } 字节
no_usual_start = { GAME($game) }没有固定的开局，请给出标明全部棋子的局面
finished_position = 对局已经结束（{ WORD($ending) }）
no_layouts = 这种棋不需要布阵

unknown_name = 没有“{ $text }”这种{ WORD($what) }，可选：{ $choices }
unknown_in_game = { GAME($game) }没有“{ $text }”这种{ WORD($what) }，可选：{ $choices }
none_in_game = { GAME($game) }没有{ WORD($what) }可供选择，不能指定“{ $text }”
option_not_a_flag = 选项 { $option } 只能是 true 或 false，不能是“{ $text }”
option_out_of_range = 选项 { $option } 必须是 { $min } 到 { $max } 的整数，不能是“{ $text }”
option_not_a_choice = 选项 { $option } 只能是 { $choices } 之一，不能是“{ $text }”
option_of_other_variant = 选项 { $option } 的“{ $text }”只用于 { $choices } 规则，不能用于 { $variant }
out_of_range = { $field } 必须在 { $min } 到 { $max } 之间，不能是 { $value }
setup_too_long = 最多给出 { $limit } 手棋，现有 { $moves } 手

# Reasons that several games have.

no_piece = { $point } 没有己方的棋子
occupied = { $point } 已有棋子
unknown_side = 行棋方应写作 b 或 w，不能是“{ $text }”

# src/ai/plan.rs

thinking_time = budget.time_ms 必须在 1 到 { $max } 之间（见 --max-think-ms），不能是 { $value }
bad_seed = seed 必须是 64 位无符号整数
unused_setting = { $algorithm } 算法用不到 { $field }
