share = Share
share-received = A game from a link
share-about = A link carries these pieces, rules and seed. Whoever opens it gets the same game.
share-seed = Seed
share-copy = Copy link
share-paste = Paste a link
share-keep = Keep pieces and rules
share-reseed = Another seed
share-copied = The link is copied. Send it to anyone.
share-copied-code = The code is copied. To play it, press Ctrl+V on the title of any Blockfall.
share-not-copied = There is no clipboard to copy to.
share-refused = The link cannot be opened: { $cause }
share-too-big = There can be no link: { $cause }
share-kept-name = From a link
share-chosen = These pieces and rules are chosen for the next game.

# In the browser, these take the place of the sentences without the first word.
browser-title-edit-blocks = Save blocks.xml
browser-pieces-edit-text = Save as a file
browser-title-blocks-opened = { $path } is among your downloads. Change it in any text editor, and drop it on this page to play it.
browser-storage-denied = This browser does not let the page store anything, so settings and records last only until it is closed.
browser-storage-full = The browser has no more room for this page. Free some space; until then, nothing new is kept.
