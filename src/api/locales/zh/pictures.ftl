# src/api/drawing.rs

word-coords = 坐标样式
unused_in_picture = { $format } 格式的棋盘图用不到 { $field }
gif_too_long = 动图最多 { $limit } 手，这局有 { $moves } 手；可以用 ply 提前结束
