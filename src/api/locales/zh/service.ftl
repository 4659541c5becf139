# src/service/error.rs

no_such_session = 没有这个对局，它可能已被删除或已过期
client_limit = 每个客户端的{ $cause }不能超过 { $limit }
server_limit = 服务器的{ $cause }已达上限 { $limit }
session_limit = 本局的{ $cause }已达上限 { $limit }
no_such_puzzle = 没有这样的题目
no_ai_workers = 这台服务器没有启用 AI
ai_busy = 等了 { $seconds } 秒，AI 仍无空闲
socket_behind = 这个连接积压的消息太多
shutting_down = 服务器正在关闭
storage_unavailable = 数据库暂不可用，操作结果未知；请用同一个 revision 重试
internal = 服务器未能完成这个请求，原因已记入日志

too_many_sockets = 实时连接数
too_many_connections = 连接数
too_many_live_sessions = 活跃对局数
too_many_searches = 排队和进行中的计算任务数
too_many_ai_games = 机机对弈局数
too_many_bytes_under_way = 传输中的大请求和大回复的总字节数
too_many_heavy_requests = 排队中的耗时请求数
too_many_seat_sockets = 单个座位连接数
too_many_spectators = 观战人数
too_many_inboxes = 单个玩家的连接和长轮询数
