# src/study/ and the routes for it

review_too_long = 复盘最多 { $limit } 手
attempt_over = 这次作答已经结束；只需给出解题方自己的着法，走错之后不要再给
hidden_pieces = { GAME($game) }有暗子，没有题目和开局库
