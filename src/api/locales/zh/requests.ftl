# src/api/refusal.rs

no_route = 没有“{ $path }”这个接口，请查看 /docs
method_not_allowed = 这个接口不支持 { $method }
not_an_upgrade = 这个接口只接受 WebSocket 连接，请求不是有效的握手
bad_authorization = Authorization 请求头必须写成 Bearer 加令牌
spectator_cannot_play = 观战者不能操作，请用座位的令牌连接
not_a_session_socket = 玩家自己的连接只接受 ping 和 sync，请在对局的连接上走棋

rate_limited = 请求和实时连接的指令合计每秒最多 { $limit } 次
replies_unread = 尚未读取的大回复太多
too_many_query_fields = 查询参数最多 { $limit } 个
body_too_slow = 请求体没有在 { $limit_ms } 毫秒内送达
body_too_large = 请求体超过了这个接口 { $limit } 字节的上限
too_many_brackets = 请求体最多包含 { $limit } 个对象和数组
body_unreadable = 请求体传输中断或格式有误，无法读取
body_is_utf16 = 请求体是 UTF-16 编码，JSON 必须用 UTF-8
not_an_object = 请求体必须是 JSON 对象
broken_json = 请求体不是有效的 JSON，错在第 { $line } 行第 { $column } 列

field_of_other_type = 只有 type 为 { $taker } 时才能有字段 { $field }
field_of_action = 只有对局操作才能有字段 seq 或 result
field_of_ai_seat = seats.{ $seat }：只有 AI 座位才能有字段 { $field }
seat_given_twice = { WORD($seat) }的座位重复出现
name_too_long = 名字最长 { $limit } 个字符，现有 { $length } 个
text_too_long = { $field } 最长 { $limit } 字节，现有 { $length } 字节
bad_token = token 必须是 { $min } 到 { $max } 个可打印的 ASCII 字符，不含空格
too_many_winners = result.winners 最多列出 4 个座位，现有 { $count } 个
miss_without_deadline = 设置 clock.first_move_miss 时，必须同时设置 clock.first_move_ms
bad_clock = 计时的写法有三种：只用 move_ms；用 initial_ms，可加 increment_ms 和 move_ms；用 byoyomi_ms，可加 initial_ms 和 periods
seat_clocks_without_session = 只有直接创建对局时，才能给各方设不同的计时
puzzle_or_setup = 请给出题目的 id，或给出复盘中的 setup，二者取一
attempt_too_long = 一次作答最多 { $limit } 步
progress_with_format = 进度只随 JSON 复盘一起给出，不能与 format 同用
bad_cursor = cursor 不是列表返回的值
field_of_human_seat = seats.{ $seat }：只有 human 座位才能有字段 player
metadata_too_large = metadata 最多 { $limit } 字节的 JSON，现有 { $length } 字节
expiry_before_ai = expires_ms 必须比 ai_after_ms 至少多 2000

pings_unanswered = 连续 { $count } 次心跳没有回应
message_not_utf8 = 文本消息必须用 UTF-8 编码
bad_frame = 数据帧不符合 RFC 6455
message_too_large = 一条消息最长 { $limit } 字节
reads_too_slowly = 读取太慢，请带上 after 重新连接
seat_given_up = 已经离座，或座位换了新令牌
session_gone = 对局已被删除或已过期
signed_out = 玩家的令牌已被吊销，或玩家已被封禁

# src/api/mismatch.rs

in_query = 查询参数有误：{ $cause }
unknown_field = 未知字段 { $field }，可用的字段：{ $choices }
missing_field = 缺少字段 { $field }
duplicate_field = 字段 { $field } 重复出现
unknown_value = { $field } 只能是 { $choices } 之一
wrong_type =
    { $field } 必须是{ $expected ->
        [string] 字符串
        [boolean] 布尔值（true 或 false）
        [integer] 取值范围内的整数
        [number] 数字
        [list] 数组
       *[object] 对象
    }
bad_value = { $field } 的值无效

# src/api/mcp/mod.rs

origin_not_allowed = 来自 { $origin } 的页面不能调用 /mcp，除非服务器的 --cors-origin 列出了它
session_or_game = 请给出 session，或者给出 game 及其 position 或 moves
