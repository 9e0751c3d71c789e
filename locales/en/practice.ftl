practice = Practice
practice-sandbox = Sandbox
practice-sandbox-about = Play at your own pace. Undo anything, paint the board, and choose the pieces that come.
practice-coach = Coach
practice-coach-about = See the three best places for each piece, the keys that get there, and why.
practice-trainer = Finesse trainer
practice-trainer-about = Hit each target with the fewest presses. After a fault you see the shorter way.
practice-puzzles = Puzzles
practice-puzzles-about = Clear the board or dig out with the pieces given. They get harder, and each has a solution.
practice-review = Review your last game
practice-review-about = How it stood, your five costliest moves beside better ones, and another try from each.
practice-fumen = Paste a fumen
practice-fumen-about = Copy a fumen code or link, the way stackers share positions, and open it here page by page.
practice-no-records = Nothing here counts as a record.
practice-no-game = There is no game to review yet. Play one first.
practice-no-replay = The replay of your last game cannot be read.
practice-take-over = Take over
tools-open = Tools
tools-close = Back to play

sandbox-undo = Undo
sandbox-redo = Redo
sandbox-gravity-on = Gravity on
sandbox-gravity-off = Gravity off
sandbox-rewind = Start over
sandbox-paint = Paint
sandbox-colour = Colour
sandbox-fill = Fill or erase; hold to draw
sandbox-queue = Queue
sandbox-queue-hold = Queue & hold
sandbox-wipe = Empty board
sandbox-how = Drag on the board to paint. A stroke that starts on a filled cell erases, as does the right button.
sandbox-over = The end. Undo to go on.
sandbox-waiting = Falls at your next move.
picker-done = Done
picker-in-play = Now
picker-empty = Empty
picker-how = Choose a piece for the marked place; the mark then moves on.
picker-how-letters = Choose a piece for the marked place, or type its letter: I, O, T, S, Z, J, L.

coach-score = For points
coach-survive = For safety
coach-attack = For attack
coach-how = Follow a hint's keys, then drop. Or choose the hint, or press its number, and it is played for you.
coach-too-late = Out of reach now
reason-empties = Empties the board
reason-spins = { $count ->
        [1] Spin, 1 row
       *[other] Spin, { $count } rows
    }
reason-clears = { $count ->
        [1] Clears a row
       *[other] Clears { $count } rows
    }
reason-sets-up-spin = Sets up a spin
reason-covers = { $count ->
        [1] Covers a cell
       *[other] Covers { $count } cells
    }
reason-uncovers = { $count ->
        [1] One hole fewer
       *[other] { $count } holes fewer
    }
reason-keeps-well = Keeps the well open
reason-blocks-well = Blocks the well
reason-roughens = Uneven top
reason-no-hole = Leaves no hole
reason-flattens = Flatter top

press-none = Just drop
press-held = held
press-briefly = part way
press-left = Tap left
press-right = Tap right
press-down = Tap down
press-left-held = Hold left until it stops
press-right-held = Hold right until it stops
press-down-held = Hold down until it lands
press-part-way = Down, part of the way
press-rotate = Rotate
press-rotate-back = Rotate back
press-flip = Rotate 180°
press-hold = Hold

figure-finesse = Finesse
finesse-faults = { $count ->
        [1] 1 fault
       *[other] { $count } faults
    }
finesse-shorter = Shorter:
trainer-show = Show way
trainer-skip = Skip
trainer-how = Put the piece on the outline with as few moves and turns as you can. Holding a key until the piece reaches the wall counts as one press.
trainer-clean = Clean! Here is the next.
trainer-wasteful = Presses: { $presses }, where { $fewest } will do. Try again.
trainer-missed = That was not the target. Try again.
trainer-way = Shortest way
trainer-streak = In a row
trainer-score = Clean

puzzle-clear = Clear the board
puzzle-clear-about = Place the given pieces, in order, so that nothing is left on the board.
puzzle-dig = Dig out
puzzle-dig-about = Place the given pieces, in order, so that every row you start with is cleared. Your own cells may stay.
puzzle-number = Puzzle { $number }
puzzle-series = Series { $number }
puzzle-retry = Retry
puzzle-solution = Solution
puzzle-next = Next puzzle
puzzle-left = Pieces left
puzzle-solved = Solved!
puzzle-shown = That is one way
puzzle-failed = Not yet. Undo or retry.
puzzle-searching = Making a puzzle…
puzzle-none = No puzzle of this kind was found for these pieces. Try the other kind, or another set.

review = Review
review-working = Going over each move…
review-cancel = Cancel
review-copy = Copy as fumen
review-standing = How the board stood, piece by piece · higher is better
review-costliest = Costliest moves
review-piece = { $rank }. Piece { $number }
review-round-piece = { $rank }. Round { $round }, piece { $number }
review-cost = { $cost } below the best move
review-fatal = Left no way to go on
review-played = Played
review-played-held = Played, after a hold
review-better = Better
review-better-held = Better: hold first
review-flawless = The coach found no costly move in this game.
review-retry = Retry from here

fumen = Fumen
fumen-paste = Paste
fumen-copy-position = Copy board
fumen-copy-game = Copy game
fumen-page = Page { $page } of { $pages }
fumen-copied = { $pages ->
        [1] Copied as a fumen.
       *[other] Copied as a fumen of { $pages } pages.
    }
fumen-not-pasted = Nothing was pasted: { $cause }.
fumen-not-copied = Nothing was copied: { $cause }.
fumen-no-clipboard = This system has no clipboard to copy to.
fumen-usual-rules = Opened under the Modern rules: { $cause }.
