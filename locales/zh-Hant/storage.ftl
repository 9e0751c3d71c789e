settings-file-unreadable = 無法讀取此檔案。將使用預設設定，變更不會儲存。
settings-file-too-big = 此檔案超過 { $kib } KiB。將使用預設設定，變更不會儲存。
settings-file-encoding = 此檔案不是 UTF-8 編碼。另存為 UTF-8 之前，變更不會儲存。
settings-file-syntax = 已略過這一行：請寫成 名稱 = 值，文字要加半形雙引號。改正之前，變更不會儲存。
settings-file-newer = 此檔案來自較新版本的 Blockfall，變更不會儲存。
settings-file-flag = { $key } 必須是 true 或 false。已使用預設值。
settings-file-number = { $key } 必須是 { $least } 到 { $most } 的整數。已使用預設值。
settings-file-one-of = { $key } 必須是 { $names } 之一。已使用預設值。
settings-file-text = { $key } 必須是加半形雙引號的文字。已使用預設值。
settings-file-list = { $key } 必須是已知名稱的清單，例如 { $example }。已使用預設值。
settings-file-table = { $key } 必須是以 [{ $key }] 開頭的一節。已使用預設值。
storage-full = 磁碟已滿，暫時無法儲存。可以繼續遊戲。（{ $path }）
storage-denied = 此位置是唯讀的，無法儲存。可以繼續遊戲。（{ $path }）
storage-busy = 另一個 Blockfall 正在佔用此檔案，未能儲存。（{ $path }）
storage-failed = 無法儲存此檔案。可以繼續遊戲。（{ $path }）
