viewer-title = Replay
viewer-match = Versus
viewer-opening = Checking the replay…
viewer-play = Play
viewer-seek = 5 seconds
viewer-piece = One piece
viewer-speed = Speed
