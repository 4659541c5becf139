# src/session/refusal.rs

seat_token_needed = 需要座位的令牌
owner_token_needed = 需要房主的令牌
unknown_token = 令牌不属于这个对局

not_a_seat = 需要座位的令牌，不能用房主的
not_the_owner = 需要房主的令牌，不能用座位的
owner_token_as_seat = 房主的令牌不能兼作座位的令牌
hints_off = 本局已关闭提示
no_undo_with_secrets = 有暗子的对局不能悔棋

not_your_turn = 现在轮到{ WORD($mover) }走，不是{ WORD($seat) }
stale_revision = 请求针对的是第 { $given } 版局面，对局现在是第 { $current } 版
game_over = 对局已经结束
too_many_events = 本局的事件已达 { $limit } 条的上限，不能再提和、悔棋或换座

already_seated = 这个令牌已经坐在{ WORD($seat) }
seat_taken = { WORD($seat) }已经有人
no_open_seat = 没有空位了

open_seat_with_position = 自定局面的对局不能留空位，因为创建者知道所有棋子
winners_of_both_sides = result.winners 只能是同一方；和棋则留空
aborted_with_winners = 中止的对局没有胜方

seat_still_open = 对局尚未开始：还有空位
layouts_due = 对局尚未开始：还有人没有完成布阵
game_in_play = 对局正在进行
already_set_up = { WORD($seat) }已经完成布阵
out_of_game = { WORD($seat) }已经出局

no_offer = 目前没有待回应的{ WORD($offer) }
own_offer = { WORD($seat) }不能回应自己的{ WORD($offer) }
undo_pending = { WORD($seat) }已请求悔棋，请先同意或拒绝
nothing_to_undo = { WORD($seat) }还没有走棋，无棋可悔
undo_past_elimination = 悔棋不能让已出局的一方复活

too_late_to_leave = 人已到齐，不能离座；请中止对局或认输
too_late_to_abort = 双方都已走棋，不能中止；请认输或提和
not_claimable = 只有限时不超过三小时、或设有 clock.absence_ms 的对局，才能判离开的一方负
claim_on_own_turn = 现在正轮到{ WORD($seat) }自己走
not_absent = { WORD($mover) }没有离开对局
claim_too_early = { WORD($mover) }在 { $until } 之前仍可回来

rated_needs_player = 计分对局只有注册的玩家才能加入
of_another_app = 这个对局属于另一个应用
offer_not_allowed = 这个对局不允许{ WORD($offer) }
player_not_seated = 这位玩家不在本局的座位上
seat_barred = 这个座位的玩家已被封禁或删除
rated_needs_admin = 只有具备 admin 权限的密钥才能结束或删除计分对局
nobody_seated = { WORD($seat) }的座位上没有人
abort_in_tournament = 比赛的对局不能取消，请继续下或认输
not_yet_finished = 未结束的对局，只有允许提示且没有暗子时才能复盘
