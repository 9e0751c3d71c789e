settings-file-unreadable = 无法读取此文件。将使用默认设置，更改不会保存。
settings-file-too-big = 此文件超过 { $kib } KiB。将使用默认设置，更改不会保存。
settings-file-encoding = 此文件不是 UTF-8 编码。另存为 UTF-8 之前，更改不会保存。
settings-file-syntax = 已跳过这一行：请写成 名称 = 值，文字要加英文双引号。改正之前，更改不会保存。
settings-file-newer = 此文件来自更新版本的 Blockfall，更改不会保存。
settings-file-flag = { $key } 必须是 true 或 false。已使用默认值。
settings-file-number = { $key } 必须是 { $least } 到 { $most } 的整数。已使用默认值。
settings-file-one-of = { $key } 必须是 { $names } 之一。已使用默认值。
settings-file-text = { $key } 必须是加英文双引号的文字。已使用默认值。
settings-file-list = { $key } 必须是已知名称的列表，例如 { $example }。已使用默认值。
settings-file-table = { $key } 必须是以 [{ $key }] 开头的一节。已使用默认值。
storage-full = 磁盘已满，暂时无法保存。可以继续游戏。（{ $path }）
storage-denied = 此位置是只读的，无法保存。可以继续游戏。（{ $path }）
storage-busy = 另一个 Blockfall 正在占用此文件，未能保存。（{ $path }）
storage-failed = 无法保存此文件。可以继续游戏。（{ $path }）
