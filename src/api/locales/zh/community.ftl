# src/community/denial.rs

api_key_needed = 这个接口需要在 X-Api-Key 中提供 API 密钥
unknown_key = API 密钥无效，或已被吊销
scope_needed = 这需要具备 { $scope } 权限的应用密钥
sponsor_revoked = 为此计费的密钥已被吊销
key_rate_limited = 这个密钥的请求和实时连接的指令合计每秒最多 { $limit } 次
ai_budget_spent = 这个密钥今天的 { $budget_ms } 毫秒 AI 时间已用完，UTC 零点重新计算

player_token_needed = 这需要玩家的令牌
unknown_player_token = 玩家的令牌无效，或已被吊销
token_of_another_app = 玩家的令牌和 API 密钥不属于同一个应用
another_player = 这属于另一位玩家
player_banned = 这位玩家已被封禁
no_such_player = 这个应用没有这位玩家
no_such_token = 这位玩家没有这个令牌
wrong_password = 用户名或密码不对
current_password_needed = 修改用户名或密码时，必须提供正确的 current_password
too_many_tries = 同一个用户名每分钟最多尝试 { $limit } 次密码
username_taken = 用户名“{ $username }”已被占用
bad_username = 用户名由 { $min } 到 { $max } 个文字、数字或 { $signs } 中的符号组成
bad_password = 密码必须是 { $min } 到 { $max } 个字符
bad_text = { $field } 必须是 1 到 { $limit } 个字符，且不含控制字符
player_seated_twice = 一位玩家不能占两个座位

rated_with_help = 计分对局不能提示，也不能悔棋
rated_with_setup = 计分对局必须从通常的开局局面开始，并使用默认选项；人与人对弈可另加开局规则
rated_with_odds = 计分对局中各方的计时必须相同
rated_without_player = 计分对局至少要有一位玩家，且 AI 以外的座位都必须是玩家
unrated_ai = { WORD($seat) }的 AI 没有等级分，请只设置 level
unrated_variant = AI 只在 { $variant } 规则下有等级分

no_such_seek = 这位玩家没有这条匹配请求
seek_matched = 这条匹配请求已经配对成功
no_partners = 只有四人对局才有搭档
too_many_seeks = 一位玩家最多同时有 { $limit } 条匹配请求
no_such_challenge = 这位玩家没有这个挑战
challenge_closed =
    这个挑战已经{ $state ->
        [accepted] 被接受
        [declined] 被拒绝
        [cancelled] 取消
       *[expired] 过期
    }
not_your_answer = 只有被挑战者才能接受或拒绝，只有挑战者才能取消
too_many_challenges = 一位玩家最多同时发出 { $limit } 个挑战

unknown_cursor = 这个游标不是事件流返回的值
cursor_expired = 这个游标之后的事件已超过 { $days } 天，已被清除；请去掉 after 重新读取
no_such_webhook = 这个应用没有这个 Webhook
too_many_webhooks = 一个应用最多有 { $limit } 个 Webhook
bad_webhook_url = url 必须是不超过 { $limit } 字节的 http 或 https 地址，且不含用户名和密码
private_address = url 指向内网地址，不在服务器 --webhook-allow 允许的范围内
unknown_event_type = “{ $text }”不是事件类型，也不是 session 这样的事件分组

bad_idempotency_key = Idempotency-Key 必须是 1 到 { $limit } 字节
idempotency_key_reused = 这个 Idempotency-Key 已用于另一个请求

word-turn = 行棋方
