# src/rules/record/

damaged_record = 棋谱有误：{ $fault }

# src/rules/gomoku/records/rif.rs

broken_xml = XML 格式有误（{ $fault }）
unclosed = 文件在结束标签之前就中断了
long_name = 名称过长，有 { $length } 字节
