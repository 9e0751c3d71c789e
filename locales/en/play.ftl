figure-hold = Hold
figure-next = Next
figure-score = Score
figure-rows = Rows
figure-rows-left = Rows to go
figure-level = Level
figure-time = Time
figure-pieces = Pieces
figure-pace = Pieces / s
figure-keys = Keys / piece

clear-rows = { $rows ->
        [1] Single
        [2] Double
        [3] Triple
        [4] Quad
       *[other] { $rows } rows
    }
clear-t-spin = T-spin
clear-spin = Spin
clear-mini = Mini spin
callout-back-to-back = Back-to-back ×{ $count }
callout-combo = Combo { $count }
callout-perfect = Perfect clear
callout-level = Level { $level }

hint-move = Move
hint-down = Down
hint-rotate = Rotate
hint-flip = 180°
hint-drop = Drop
hint-hold = Hold
hint-pause = Pause
hint-restart-again = Press again to restart

pause-title = Paused
pause-resume = Resume
pause-restart = Restart
pause-leave = Leave
pause-pieces-changed = The pieces have changed.
pause-restart-with-them = Restart with them

result-over = Game over
result-finished = Finished!
result-time-up = Time's up!
result-again = Play again
result-clears = Clears
result-pace = Pieces a second
result-perfect = Perfect clears
result-combo = Best combo
