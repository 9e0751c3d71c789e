practice = Practice
practice-sandbox = Sandbox
practice-sandbox-about = Play at your own pace. Undo anything, paint the board, and choose the next pieces.
practice-coach = Coach
practice-coach-about = See the best plans as numbered ghosts, where they lead, and the keys that get there.
practice-trainer = Finesse trainer
practice-trainer-about = Hit each target with the fewest presses. After a fault you see the shorter way.
practice-puzzles = Puzzles
practice-puzzles-about = Get a perfect clear or dig out with the pieces given. They get harder, and each has a solution.
practice-review = Review your last game
practice-review-about = Watch your five worst moves play out beside better ones, and drill the mistakes that recur.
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
sandbox-paint-touch = Drag to paint or erase · pinch to zoom
sandbox-colour = Colour
sandbox-zoom = Zoom
sandbox-fill = Fill or erase; hold to draw
sandbox-queue = Queue
sandbox-queue-hold = Queue & hold
sandbox-wipe = Clear board
sandbox-kept = Your last board is still here. It is replaced once you build on a new one.
sandbox-new = New board
sandbox-how = Drag on the board to paint. To erase, start on a filled cell or use the right button.
sandbox-how-touch = Choose Paint, and drag on the board. To erase, start on a filled cell.
sandbox-over = Game over. Undo to go on.
sandbox-waiting = Falls at your next move.
picker-done = Done
picker-in-play = Current
picker-empty = Empty
picker-how = Choose a piece for the highlighted slot; the next slot is then highlighted.
picker-how-letters = Choose a piece for the highlighted slot, or type its letter: I, O, T, S, Z, J, L.

coach-score = For points
coach-survive = For safety
coach-attack = For attack
coach-how = Choose a hint, or press N, to see its plan. Choose it again, or press its number, to play the first piece.
coach-how-touch = Tap a hint to see its plan, and again to have its first piece played.
coach-too-late = Out of reach now
coach-hint = Hint { $number }
reason-empties = Perfect clear
reason-spins = { $count ->
        [1] Spin, 1 line
       *[other] Spin, { $count } lines
    }
reason-clears = { $count ->
        [1] Clears a line
       *[other] Clears { $count } lines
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
reason-roughens = Bumpier stack
reason-no-hole = Leaves no hole
reason-flattens = Flatter stack

press-none = Just drop
press-held = held
press-held-touch = all the way
press-briefly = part way
press-briefly-touch = part way
press-left = Tap left
press-left-touch = One step left
press-right = Tap right
press-right-touch = One step right
press-down = Tap down
press-down-touch = One step down
press-left-held = Hold left (DAS)
press-left-held-touch = All the way left
press-right-held = Hold right (DAS)
press-right-held-touch = All the way right
press-down-held = Hold soft drop until it lands
press-down-held-touch = Soft drop until it lands
press-part-way = Soft drop part way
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
trainer-show = Show keys
trainer-show-touch = Show moves
trainer-skip = Skip
trainer-how = Put the piece on the outline with as few moves and rotations as you can.
trainer-das = Holding a key until the piece reaches the wall (DAS) counts as one press.
trainer-das-touch = Holding a button until the piece reaches the wall (DAS) counts as one move.
trainer-clean = Clean! Next target.
trainer-wasteful = Presses: { $presses }. Needed: { $fewest }. Try again.
trainer-wasteful-touch = Moves: { $presses }. Needed: { $fewest }. Try again.
trainer-missed = That was not the target. Try again.
trainer-way = Fewest keys
trainer-way-touch = Fewest moves
trainer-streak = Streak
trainer-score = Clean

puzzle-clear = Perfect clear
puzzle-clear-about = Place the given pieces, in order, so that nothing is left on the board.
puzzle-dig = Dig out
puzzle-dig-about = Place the given pieces, in order, to clear every line you start with. Your own cells may stay.
puzzle-number = Puzzle { $number }
puzzle-number-solved = Puzzle { $number } · solved
puzzle-series = Series { $number }
puzzle-all-series = Series
puzzle-kind = Kind
puzzle-retry = Retry
puzzle-solution = Solution
puzzle-next = Next puzzle
puzzle-left = Pieces left
puzzle-solved = Solved!
puzzle-shown = That is one solution
puzzle-failed = Not yet. Undo or retry.
puzzle-searching = Making a puzzle…
puzzle-none = No puzzle of this kind was found for these pieces. Try the other kind, or another set.

review = Review
review-working = Analysing each move…
review-cancel = Cancel
review-copy = Copy as fumen
review-other-player = Other player
review-standing = Board evaluation, piece by piece · higher is better
review-costliest = Biggest mistakes
review-piece = { $rank }. Piece { $number }
review-round-piece = { $rank }. Round { $round }, piece { $number }
review-cost = { $cost } worse than the best move
review-fatal = Leads to a top-out
review-risky = Risks a top-out
review-played = Played
review-played-held = Played, after a hold
review-better = Better
review-better-held = Better: hold first
review-flawless = The coach found no mistakes in this game.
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
fumen-usual-rules = Opened under the Modern rules: { $cause }.
fumen-other-well = a fumen is made for a well of 20 lines
fumen-needs-hold = this one has a queue, and your rules have no hold
