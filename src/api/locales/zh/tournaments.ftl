# src/community/tournament/refusal.rs

no_such_tournament = 没有这场比赛，它可能已被删除或已过期
no_such_entrant = 这场比赛没有这个编号的参赛者
no_such_tournament_game = 这场比赛没有这个编号的对局
organiser_token_needed = 这需要比赛的 owner_token
not_the_organiser = 只有组织者能这样做

tournament_begun = 比赛已经开始，不再接受报名
tournament_over = 比赛已经结束
too_few_entrants = 至少要有两位参赛者才能开赛
bye_overruled = 轮空没有可以改判的结果

entered_twice = 一位玩家只能报名一次
pair_needed = 四人对局的参赛者必须是一对搭档或一个 AI 等级
pair_without_partners = 只有四人对局才能结对报名
too_many_entrants = 一场比赛最多有 { $limit } 位参赛者
too_many_ai_entrants = 纯 AI 的参赛者最多有 { $limit } 位
tournament_too_long = 这样共有 { $games } 局，而一场比赛最多 { $limit } 局
too_many_tournaments = 一个客户端最多有 { $limit } 场未结束的比赛

# src/api/requests/tournaments.rs

bad_entrant = 参赛者必须恰好给出 player、name、level 或 pair 中的一项；pair 是两位成员
rounds_of_round_robin = 只有瑞士制能设置 rounds；双循环请设置 games_per_pairing
too_many_openings = 最多有 { $limit } 个开局
openings_with_secrets = 有暗子的棋不能指定开局
opening_too_long = 一个开局最多 { $limit } 手
opening_unplayable = 这个开局的棋局已经结束，或停在一个回合的中间
