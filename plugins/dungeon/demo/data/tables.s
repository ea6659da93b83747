; The tables that are indexed by room, and the ends of those that the rooms have added to.

ROOM_SLOTS = 320

; One entry a slot: the room's own record if it has one, otherwise `fallback`.
.macro by_room slots, directive, prefix, fallback
    .repeat slots, n
        .ifdef .ident(.sprintf("%s_%03X", prefix, n))
            directive .ident(.sprintf("%s_%03X", prefix, n))
        .else
            directive fallback
        .endif
    .endrepeat
.endmacro

.macro near_word value
    .word .loword(value)
.endmacro

.segment "STREAM_POINTERS"
stream_pointers:
    by_room ROOM_SLOTS, .faraddr, "stream", empty_stream
.segment "DOOR_POINTERS"
door_pointers:
    by_room ROOM_SLOTS, .faraddr, "doors", no_doors

.segment "HEADERS"
empty_header:
    .res 14, 0
.segment "HEADER_POINTERS"
header_pointers:
    by_room ROOM_SLOTS, near_word, "header", empty_header

.segment "NO_SPRITES"
no_sprites:
    .byte 0
    end_sprites
.segment "SPRITE_POINTERS"
sprite_pointers:
    by_room 384, near_word, "sprites", no_sprites

.segment "POT_POINTERS"
pot_pointers:
    by_room ROOM_SLOTS, near_word, "pots", no_pot_items

.segment "MESSAGES"
messages:
    by_room ROOM_SLOTS, near_word, "message", $00B4

.segment "PITS"
pits:
    .word $004
pits_end:

.segment "CHESTS"
chests_end:
.segment "BLOCKS"
blocks_end:
.segment "TORCHES"
torches_end:

; The real game's regions are nearly full. So that the editor meets that here too, each region starts with bytes that
; nothing points at and that it must leave alone.
.macro occupied name, length
    .segment name
    .res length, $5A
.endmacro

    occupied "BALLAST_1F", $7200
    occupied "BALLAST_0A", $3530
    occupied "BALLAST_03", $1260
    occupied "BALLAST_SPRITES", $E00
    occupied "BALLAST_POTS", $780
