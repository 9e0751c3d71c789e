# Opens each fault that can stand inside a piece.
pieces-in = { $owner ->
    [named] piece “{ $piece }”:{" "}
    [numbered] piece { $piece }:{" "}
   *[none] {""}
}

## The file as a whole

pieces-too-big = the file is over { $mebibytes } MiB; split it into smaller sets
pieces-not-pieces = this is not a piece file; one begins with <tetris-blocks>, or with a line such as block "Cross"
pieces-wrong-root = this is not a piece file: it begins with <{ $tag }>; put the pieces in <tetris-blocks><blocks>
pieces-bad-bytes = the bytes here are not text in the file's encoding; type them again, and save the file as UTF-8
pieces-encoding-guessed = the file is not UTF-8, and was read as { $encoding }; if its names look wrong, save it as UTF-8
pieces-many-faults = there are over { $most } faults, and the rest are not shown; mend these first
pieces-no-block = there is no block, so no piece to play; add a <block> inside <blocks>, and check that it is not in a comment
pieces-too-many = there are over { $most } pieces; move the rest to another file

## Pieces and states

pieces-no-name = { pieces-in }it has no name; add <name>…</name>
pieces-no-rotation = { pieces-in }it has no rotation; add <rotation><definition>010 111 010</definition></rotation> inside <rotations>
pieces-no-definition = { pieces-in }this rotation has no definition; add <definition>010 111 010</definition>, or remove the rotation
pieces-too-many-states = { pieces-in }it has over { $most } rotations; remove this one and those after it
pieces-no-cell = { pieces-in }this rotation has no filled cell; write at least one 1
pieces-ragged = { pieces-in }row { $row } is { $width } wide, but row { $model } is { $expected }; make all rows equally long, with 0 for an empty cell
pieces-stray-character = { pieces-in }stray character “{ $character }”; { $meant ->
    [zero] write the digit 0 for an empty cell
    [one] write the digit 1 for a filled cell
    [space] separate the rows with spaces
   *[unknown] use only 1 for a filled cell, 0 for an empty one, and spaces between rows
}
pieces-too-wide = { pieces-in }this row is { $width } wide, and the limit is { $most }; shorten it, or put spaces between the rows
pieces-too-tall = { pieces-in }this rotation has over { $most } rows; remove some, and put no spaces within a row
pieces-spaced-cells = { pieces-in }every space starts a row, so this is one column, { $height } high; if each line is a row, remove its spaces
pieces-uneven = { pieces-in }rotation { $state } has { $cells ->
    [one] 1 cell
   *[other] { $cells } cells
}, but the first has { $first }; if it should not change as it turns, check its 1s
pieces-bad-color = { pieces-in }“{ $value }” is not a colour; write one such as color="#ff8800"
pieces-bad-weight = { pieces-in }“{ $value }” is not a weight; write a whole number from 1 to { $most }
pieces-odd-attribute = { pieces-in }the attribute { $name } does nothing; perhaps write { $meant }

## XML

pieces-misspelt = { pieces-in }<{ $tag }> is misspelt; write <{ $meant }>
pieces-misplaced = { pieces-in }this <{ $tag }> is outside <{ $parent }>; move it between <{ $parent }> and </{ $parent }>
pieces-twice = { pieces-in }this is a second <{ $tag }> where one is allowed; remove it, or move what it holds to its own place
pieces-unclosed = { pieces-in }this <{ $tag }> is not closed; add </{ $tag }> where it ends
pieces-unopened = { pieces-in }this </{ $tag }> closes nothing; remove it, or add <{ $tag }> before it
pieces-no-slash = { pieces-in }this tag lacks its slash; write </{ $tag }>
pieces-cut-short = { pieces-in }the file is cut short; restore the rest, which ends with { $closers }
pieces-never-ends = { pieces-in }this { $opener } never ends; add { $closer }, or restore the rest if the file was cut short
pieces-bad-tag = { pieces-in }the tag <{ $tag } goes wrong here; end it with >, and write any attribute as name="value"
pieces-attribute-twice = { pieces-in }the attribute { $name } is given twice; remove one
pieces-too-many-attributes = { pieces-in }this tag has over { $most } attributes; remove some
pieces-too-deep = { pieces-in }elements are nested over { $most } deep; close or remove some
pieces-doctype = a DOCTYPE with declarations or entities is not allowed; remove it, and write out what they stood for
pieces-entity = { pieces-in }&{ $name }; is not a known entity; type the character itself, or &amp; for &
pieces-bare-ampersand = { pieces-in }a bare & is read as itself, but other programs refuse it; write &amp;
pieces-bare-bracket = { pieces-in }this < starts no tag; follow it at once with the tag's name, or write &lt; for the sign itself
pieces-tag-in-text = { pieces-in }<{ $tag }> cannot stand inside <{ $parent }>; remove it, or write &lt; for the sign <
pieces-loose-rows = { pieces-in }“{ $text }” is outside a definition; put it in <rotation><definition>…</definition></rotation>, or remove it
pieces-loose-text = { pieces-in }“{ $text }” stands between the tags; remove it, or make it a comment: <!-- … -->
pieces-hidden = { pieces-in }<{ $tag }> is not a known tag, so the shapes in it are not played; use <blocks>, <block>, <rotations> and <rotation>
pieces-attribute-as-tag = { pieces-in }<{ $tag }> has no effect; write <block { $tag }="…">

## blocks.txt

pieces-txt-unknown-line = { pieces-in }“{ $text }” is not understood; a line is block "Name", rows of 0 and 1, end block, or a # comment
pieces-txt-open-quote = { pieces-in }the name's closing quote is missing; end the line with "
pieces-txt-no-state = { pieces-in }it has no rotation; add a line such as 010 111 010 below it
pieces-txt-outside = these rows are outside any block; put a line such as block "Name" above them
pieces-txt-terminal-code = { pieces-in }this is a terminal's colour code; remove it, or copy the text again without colours
