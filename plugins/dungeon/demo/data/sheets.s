; Which graphics sheets there are, and which ones a room loads.

SHEET_COUNT = 223

; Compressed sheets of zeros, for the numbers that the art leaves out.
.segment "SHEETS"
blank_sheet:
    .byte $E7, $FF, 0, $E5, $FF, 0, $FF
blank_two_planes:
    .byte $E7, $FF, 0, $E7, $FF, 0, $FF
blank_plain_sheet:
    .res $600, 0

; Labels in SHEETS are file offsets.
.macro sheet_bytes shift
    .repeat SHEET_COUNT, n
        .ifdef .ident(.sprintf("sheet_%d", n))
            address_byte .ident(.sprintf("sheet_%d", n)), shift
        .elseif n >= FIRST_SPRITE_SHEET && n <= LAST_PLAIN_SHEET
            address_byte blank_plain_sheet, shift
        .elseif n >= $DA || n = $71 || n = $72
            address_byte blank_two_planes, shift
        .else
            address_byte blank_sheet, shift
        .endif
    .endrepeat
.endmacro

.macro address_byte offset, shift
    .byte <((offset >> 15 << 16 | $8000 | offset & $7FFF) >> shift)
.endmacro

.segment "SHEET_POINTERS"
sheet_banks:
    sheet_bytes 16
sheet_highs:
    sheet_bytes 8
sheet_lows:
    sheet_bytes 0

.segment "MAIN_BLOCKSETS"
main_blocksets:
    .repeat 37
        .byte 0, 1, 2, 3, 4, 5, 6, 7
    .endrepeat

.segment "ROOM_BLOCKSETS"
room_blocksets:
    .repeat 82, n
        .byte 0, 0, 0, (n & 1) * $08    ; odd blocksets have the cellars' statues
    .endrepeat

.segment "ANIMATED_SHEETS"
animated_sheets:
    .res 24, $5D

KEEP_CREATURES   = $80 - FIRST_SPRITE_SHEET
CELLAR_CREATURES = $81 - FIRST_SPRITE_SHEET
NO_CREATURES     = $82 - FIRST_SPRITE_SHEET

.segment "SPRITESETS"
spritesets:
    .repeat 144, n
        .byte KEEP_CREATURES, CELLAR_CREATURES, NO_CREATURES, (n <> $42) * NO_CREATURES
    .endrepeat

.macro types_of first, total
    .repeat total, n
        .byte .ident(.sprintf("tile_type_%d", first + n))
    .endrepeat
.endmacro

.segment "PICTURES"
base_tile_types:
    types_of 0, $140
    .res $80, 0                 ; these come from the room's blockset
    types_of $1C0, $40

.segment "TILE_TYPE_SETS"
tile_set_offsets:
    .repeat 21, n
        .word 128 * (n & 7)
    .endrepeat
tile_sets:
    .repeat 8
        types_of $140, $80
    .endrepeat
