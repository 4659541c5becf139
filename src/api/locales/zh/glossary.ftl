# The title of each code.

title-invalid_request = 请求有误
title-unauthorized = 未获授权
title-forbidden = 没有权限
title-not_found = 未找到
title-method_not_allowed = 请求方法不对
title-request_timeout = 请求超时
title-not_your_turn = 还没轮到你
title-stale_revision = 局面已变化
title-game_over = 对局已结束
title-seat_taken = 座位已有人
title-wrong_status = 现在不能这样做
title-too_large = 内容过大
title-unreadable_move = 无法识别着法
title-ambiguous_move = 着法不明确
title-illegal_move = 着法不合规则
title-invalid_position = 局面无效
title-invalid_layout = 布局不合规则
title-invalid_record = 无法读取棋谱
title-invalid_option = 选项无效
title-rate_limited = 请求过于频繁
title-name_taken = 用户名已被占用
title-cursor_expired = 游标已过期
title-internal = 服务器内部错误
title-overloaded = 服务器繁忙
title-storage_unavailable = 存储暂不可用

# WORD($id) gives the message word-ID. GAME($id) and PIECE($id, $seat) take their names from the catalogue.

word-red = 红方
word-black = 黑方
word-white = 白方
word-south = 南方
word-east = 东方
word-north = 北方
word-west = 西方

word-draw = 提和
word-undo = 悔棋请求
word-rematch = 再来一局的邀请

# What a name can be the name of.

word-game = 棋类
word-variant = 规则
word-option = 选项
word-notation = 记谱法
word-record_format = 棋谱格式
word-seat = 座位
word-status = 状态
word-algorithm = 算法
word-selection = 选点策略
word-rollout = 模拟策略
word-theme = 主题
word-difficulty = 难度

# How a game ends.

word-aborted = 中止
word-resignation = 认输
word-resigned = 认输
word-timeout = 超时
word-agreement = 双方同意
word-abandonment = 对方离开
word-adjudication = 房主裁定
word-recorded = 棋谱记载
word-repetition = 重复局面
word-checkmate = 将死
word-stalemate = 困毙
word-perpetual_check = 长将
word-perpetual_chase = 长捉
word-mutual_check = 双方长将
word-mutual_chase = 双方长捉
word-no_capture_limit = 自然限着
word-insufficient_material = 子力不足
word-five = 五连
word-six = 六连
word-full_board = 棋盘已满
word-overline = 长连
word-double_four = 四四禁手
word-double_three = 三三禁手
word-double_pass = 双方连续停一手
word-two_pieces = 仅剩两子
word-blocked = 无子可动
word-no_mill_limit = 久未成三
word-elimination = 对手全部出局
word-no_battle_limit = 久未交战
word-flag_captured = 军旗被夺
word-no_moves = 无棋可走
word-passes = 跳过次数过多
