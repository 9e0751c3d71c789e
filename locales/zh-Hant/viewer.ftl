viewer-title = 重播
viewer-match = 對戰
viewer-opening = 正在檢查重播…
viewer-play = 播放
viewer-seek = 退進 5 秒
viewer-piece = 逐塊
viewer-speed = 速度
