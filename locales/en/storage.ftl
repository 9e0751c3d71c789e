settings-file-unreadable = This file cannot be read. The defaults apply, and changes are not saved.
settings-file-too-big = This file is over { $kib } KiB. The defaults apply, and changes are not saved.
settings-file-encoding = This file is not UTF-8. Changes are not saved until you save it as UTF-8.
settings-file-syntax = This line is skipped: write key = value, with text in "quotes". Changes are not saved until it is mended.
settings-file-newer = A newer Blockfall wrote this file, so changes are not saved.
settings-file-flag = { $key } must be true or false. Its default applies.
settings-file-number = { $key } must be a whole number from { $least } to { $most }. Its default applies.
settings-file-one-of = { $key } must be one of { $names }. Its default applies.
settings-file-text = { $key } must be text in "quotes". Its default applies.
settings-file-list = { $key } must be a list of known names, such as { $example }. Its default applies.
settings-file-table = { $key } must be a section, headed [{ $key }]. Its defaults apply.
storage-full = The disk is full, so nothing can be saved for now. You can play on. ({ $path })
storage-denied = This place is read-only, so nothing can be saved there. You can play on. ({ $path })
storage-busy = Another copy of Blockfall is holding this file, so it was not saved. ({ $path })
storage-failed = This file could not be saved. You can play on. ({ $path })
