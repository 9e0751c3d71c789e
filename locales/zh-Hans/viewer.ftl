viewer-title = 回放
viewer-match = 对战
viewer-opening = 正在检查回放…
viewer-play = 播放
viewer-seek = 退进 5 秒
viewer-piece = 逐块
viewer-speed = 速度
