community = Community
title-about-community = Tables, gallery
community-about = A club, a school or a forum can run a server with record tables, ranked matches and a gallery of invented games. You need no e-mail or password.
community-privacy = Nothing is sent until you join. After that, anyone can see your name, and the replay of your best game in each table.
community-sends = Send my results
community-join = Join
community-not-given = Not given
community-have-code = I play on another device
community-code-prompt = The code from Community → You on that device
community-code-wrong = That code is cut short or mistyped
community-code-taken = You are now that player.
community-damaged-key = The file with your player key is damaged. Enter your code from another device, or delete community/player.key to be a new player.
community-none-there = There is no community at that address.
community-loading = Loading…
community-more = Show more
community-tables = Tables
community-games = Gallery
community-ratings = Ratings
community-no-tables = No tables yet. Finish any game, and it makes one.
community-no-games = No games yet. Draw some pieces, then choose Share and Publish.
community-no-ratings = Nobody has played five ranked matches yet.
community-no-entries = No entries yet. Be the first.
community-no-results = No entries or games yet.
community-sort = Order
community-sort-new = New
community-sort-played = Most played
community-sort-easy = Easiest
community-sort-hard = Hardest
community-table = Table
community-player = Player
community-players = { $count ->
        [1] 1 player
       *[other] { $count } players
    }
community-lines = { $count ->
        [1] 1 line
       *[other] { $count } lines
    }
community-fixed-seed = fixed seed
community-rating = Rating
community-wins = Won { $wins } of { $matches }
community-since = Here since { $date }
community-by = By { $name }
community-race = Race this game
community-see-player = See the player
community-report = Report
community-report-reason = What is wrong with it?
community-reported = The server's operator has your report.
community-remix = Remix
community-remix-of = A remix of { $title }, by { $author }
community-author = Author
community-original = Original
community-withdraw = Withdraw
community-withdraw-title = Withdraw this game?
community-withdraw-text = It leaves the gallery. Your own copy stays.
community-withdrawn = The game has left the gallery.
community-not-entered = A result was not entered in its table. { $cause }

standing-offer = Enter it on { $server }
standing-offer-about = Its replay is sent, and you see your rank.
standing-sending = Sending to { $server }…
standing-sending-about = The server checks its replay.
standing-waiting = Not sent to { $server } yet
standing-waiting-about = It is kept, and will be sent later.
standing-refused = Not entered on { $server }
standing-rank = Rank { $rank } on { $server }
standing-improved = This is your best game there.
standing-kept = With an earlier game of yours.

refused-banned = This server has banned you.
refused-busy = The server is busy or away. Try again later.
refused-copy = It is a copy of another player's game.
refused-database = The server cannot store anything now. Try again later.
refused-empty = No piece was placed.
refused-future-day = Its day has not begun. Check this device's date.
refused-hidden = The server's operator has hidden this game.
refused-inhuman-pace = It was faster than a person can play.
refused-not-found = The server does not have that, or no longer.
refused-other-server = The server does not know itself by this address. Its operator must give it as --public-url.
refused-preset-board = A game with a starting board has a table only once it is published.
refused-quota = You have as many entries or games as the server allows.
refused-struck = The server's operator has struck this game.
refused-too-costly = These rules and pieces are too much work for the server.
refused-too-long = It is longer than the server takes.
refused-too-many = Too many requests came from here. Try again later.
refused-unsent = 500 results are waiting to be sent already.
refused-other = The server's answer: { $cause }

account = You
account-results = My entries and games
account-unsent = { $count ->
        [1] 1 result waits to be sent.
       *[other] { $count } results wait to be sent.
    }
account-devices = Other devices
account-devices-about = Your code makes another device the same player. Keep it secret: whoever has it is you. A backup holds it too.
account-show-code = Show my code
account-copy-code = Copy my code
account-code-copied = Your code is copied. Send it to nobody else.
account-use-code = Enter a code
account-use-code-title = Become another player?
account-use-code-text = Your entries stay with the player that you are now. Note down your code first if you want to come back.
community-proof = The server plays every replay itself. It cannot tell whether a person played, or whether a seed was chosen.
account-export = Save my data
account-leave = Leave
account-leave-title = Leave this community?
account-leave-text = Nothing more is sent to it. Your entries stay there, and you can join it again, or join another.
account-delete = Delete my data
account-delete-title = Delete all that this server holds of you?
account-delete-text = Your entries, published games and rating go for good, and no waiting result is sent. The records on this device stay.
account-deleted = The server has deleted your data.

publish = Publish
publish-title = Title
publish-description = Description
publish-seed = The same seed for all
publish-credit = A remix of
publish-no-credit = Nothing
publish-about = Anyone on { $server } can play it and remix it, and it gets a table.
publish-measuring = Measuring its difficulty…
publish-done = It is in the gallery.
publish-original-gone = Its original has left the gallery, and cannot be credited. Choose Publish again to go on.

quick-match = Quick match
quick-match-about = A ranked match under League rules, first to two, against a player of your strength. Leaving is a loss.
quick-match-unrated = You get a rating with your first match.
quick-match-looking = Looking for an opponent…
quick-match-others = { $count ->
        [0] nobody else is waiting
        [1] 1 other is waiting
       *[other] { $count } others are waiting
    }
quick-match-bot = Meanwhile, play: { $bot }
quick-match-goes-on = This match is not rated, and stops when an opponent is found.
quick-match-stop = Stop looking
quick-match-again = Find an opponent
quick-match-found = Your opponent is { $name }, rated { $rating }.
quick-match-leaving = This match is ranked, and leaving is a loss.
quick-match-see-rating = Go on
quick-match-friendly = Unrated rematch
