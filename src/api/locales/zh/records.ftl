# src/rules/record/refusal.rs: faults

in_encoding = { $cause }（文本按 { $encoding } 解码）
no_game_found = 文件中没有找到{ GAME($game) }对局，可读的格式有：{ $formats }
another_game = 这是“{ $text }”的棋谱，不是{ GAME($game) }的
out_of_turn = 棋谱记为{ WORD($seat) }走“{ $text }”，但现在轮到{ WORD($mover) }
bad_board_size = “{ $text }”不是 { $limit } 路以内的方形棋盘
points_off_board = 坐标不在棋盘上
bad_move_entry = “{ $text }”不是 { $example } 这样的着法
missing_record_field = 缺少 { $field } 字段，或该字段不完整
breaks_off = 文件不完整
unclosed_game = 对局没有结束括号就中断了
unclosed_comment = 注释缺少结束括号
unclosed_variation = 变着缺少结束括号
setup_after_moves = 行棋开始后又增减了棋子
broken_record_json = JSON 格式有误（{ $fault }）
tree_disagrees = 棋谱树的主线与 setup 中的着法不一致
line_adrift = 棋谱树第 { $line } 条线的 parent 或 ply 在树中不存在
too_many_games_in_file = 一个文件最多 { $limit } 局，本局及其后的对局没有读取
file_outgrown = 标签和局面合计最多为文件大小的 { $times } 倍，本局及其后的对局没有读取
record_too_long = 一局棋谱最多 { $limit } 手
too_many_words = 一局棋谱最多 { $limit } 个词（注释和变着不计）
too_many_tags = 一局棋谱最多 { $limit } 个标签
nested_too_deep = 变着嵌套超过 { $limit } 层
json_field_too_long = 一局的 { $field } 最多 { $limit } 字节，现有 { $length } 字节
written_too_long = 写出的文件最多 { $limit } 字节，请分批转换
unknown_charset = 不认识字符集“{ $text }”，可用 utf-8、gbk、big5、shift_jis 等
charset_not_written = { $format } 不能用 { $encoding } 写出
not_in_charset = { $encoding } 中没有“{ $symbol }”这个字符
bad_tag_name = 标签名只能含文字、数字和下划线，“{ $text }”不符合
tags_too_long = 一局最多 { $most } 个标签，合计不超过 { $bytes } 字节
layout_is_no_game = 文件里是布局，不是对局

# src/rules/record/refusal.rs: warnings

text_skipped = 已跳过对局之外的文字“{ $text }”
text_as_comment = “{ $text }”已作为注释保留，没有当作着法
move_skipped = “{ $text }”在最后一手有效着法之后，已跳过
result_not_read = 无法识别对局结果“{ $text }”
results_disagree = 棋谱中的几处结果不一致，以着法之后的为准
board_disagrees = 棋谱记载的结果与盘面不符，以记载为准
rule_not_read = 不认识规则“{ $text }”，已忽略
odd_numbering = 序号 { $number } 处的着法数与序号不符，可能漏记了着法
parts_joined = 着法在空行后从“{ $text }”继续，已按同一局读取
parts_split = 这些着法无法接在前面的着法之后，已另作一局
colours_swapped = 双方交换了黑白，姓名和结果已随之对调
variation_cut = 一路变着被截断：{ $fault }
variation_adrift = 变着“{ $text }”接不上对局中的任何一手，已跳过
comment_adrift = 注释“{ $text }”不属于对局中的任何一手，已跳过
markup_skipped = 已跳过棋盘标记 { $property }
bytes_replaced = 部分字节在该编码下不是有效字符，已被替换
deleted_game = 棋库已将本局标记为删除
tree_too_large = 棋谱树最多 { $moves } 手、嵌套 { $depth } 层，超出的变着已跳过
note_too_long = 一手的注释最多 { $bytes } 字节、标记最多 { $marks } 个，超出的部分已截去
tree_left_out = 棋谱树合计最多为文件大小的 { $times } 倍，本局的变着和注释已略去
more_warnings = 另有 { $count } 条警告未列出

# Each game's records

two_pieces_on_point = 初始局面中 { $point } 有两个棋子
bad_binit = binit 字段应为 64 位数字
unknown_piece_byte = 初始局面中 { $point } 的棋子无法识别
unknown_cbr_version = 这是象棋桥格式的第 { $version } 版，目前只能读第 1、2 版
broken_xml = XML 格式有误（{ $fault }）
unclosed = 文件在结束标签之前就中断了
long_name = 名称过长，有 { $length } 字节
unplayed_size = 棋盘为 { $size } 路，但六子棋只用 19 路，迷你规则用 9 路
not_sanmill_fen = FEN“{ $text }”不是 Sanmill 的格式
jgs_header_cut = .jgs 文件头不完整
jgs_records_cut = 文件不完整：应有 { $count } 条记录，只有 { $found } 条
not_stations = 坐标不是棋盘上的站点
unknown_jgs_record = 不认识的记录类型 { $tag }
battle_disagrees = { $text }：记载的碰子结果与布局不符
log_without_creation = 对局日志没有以创建事件开头
