; Macros that write the dungeon's records. Coordinates are tiles, but for sprites, which stand on a 16-pixel grid.
; A room defines only what it has; tables.s points everything else at shared empty records.

NORTH = 0
SOUTH = 1
WEST  = 2
EAST  = 3

ON_LOWER = $2000                ; for blocks, torches and pot items
LIT      = $8000
ORDINARY = $4000                ; a block that triggers nothing
BY_LAYER = 1                    ; a sprite list with both layers in it

this_room .set 0

.macro room_label prefix
    .ident(.sprintf("%s_%03X", prefix, this_room)):
.endmacro

; Room `number` uses the same record as the current room.
.macro share prefix, number
    .ident(.sprintf("%s_%03X", prefix, number)) = .ident(.sprintf("%s_%03X", prefix, this_room))
.endmacro

; A header is cut off after its last link, so the rest of its 14 bytes belong to the next one.
.macro room_header number, mode, palette, blockset, sprite_set, tag, pit, stairs
    this_room .set number
    .segment "HEADERS"
    room_label "header"
    .byte mode, palette, blockset, sprite_set, 0, tag, 0
    .ifnblank pit
        .byte 0, 0, pit
    .endif
    .ifnblank stairs
        .byte stairs
    .endif
.endmacro

.macro stream region, upper_floor, lower_floor, layout
    .segment .concat("STREAMS_", region)
    room_label "stream"
    .byte lower_floor << 4 | upper_floor, layout << 2
.endmacro

.macro object id, px, py, size
    .if id >= $F80
        .byte (px) << 2 | id & 3, (py) << 2 | id >> 2 & 3, id >> 4
    .elseif id >= $100
        .byte $FC | (px) >> 4, ((px) & 15) << 4 | (py) >> 2, ((py) & 3) << 6 | id & $3F
    .else
        .byte (px) << 2 | (size + 0) >> 2, (py) << 2 | (size + 0) & 3, id
    .endif
.endmacro

; An object whose size is a width and a height, each 1 to 4 cells.
.macro patch id, px, py, width, height
    object id, px, py, (((width) - 1) * 4 + (height) - 1)
.endmacro

; An object of `total` repeats, at most `most` in a record, for ids whose size counts from `bias`.
.macro run id, px, py, dx, dy, total, most, bias
    .if (total) > most
        object id, px, py, (most - bias)
        run id, (px + most * dx), (py + most * dy), dx, dy, (total - most), most, bias
    .else
        object id, px, py, (total - bias)
    .endif
.endmacro

; Four walls and their corners around a sunken floor, by their outer edge.
.macro low_walls px, py, width, height
    run $003, (px + 4), py, 2, 0, ((width - 8) / 2), 16, 1
    run $004, (px + 4), (py + height - 4), 2, 0, ((width - 8) / 2), 16, 1
    run $063, px, (py + 4), 0, 2, ((height - 8) / 2), 16, 1
    run $064, (px + width - 4), (py + 4), 0, 2, ((height - 8) / 2), 16, 1
    corners $108, px, py, width, height
.endmacro

.macro corners id, px, py, width, height
    object id, px, py
    object (id + 1), px, (py + height - 4)
    object (id + 2), (px + width - 4), py
    object (id + 3), (px + width - 4), (py + height - 4)
.endmacro

; A kerbed pool of object `id`, in cells of four tiles.
.macro pool id, px, py, width, height
    patch id, px, py, width, height
    object $079, (px - 1), py, (4 * height - 1)
    object $07A, (px + 4 * width), py, (4 * height - 1)
    object $03F, (px - 1), (py - 1), (4 * width - 1)
    object $040, (px - 1), (py + 4 * height), (4 * width - 1)
.endmacro

.macro end_list
    .word END_OF_LIST
.endmacro

.macro doors
    .word DOORS_FOLLOW
    room_label "doors"
.endmacro

; Ends a first list that is the room's only one.
.macro only_doors
    end_list
    end_list
    doors
.endmacro

.macro door side, position, type
    .byte position << 4 | side, type + 0
.endmacro

.macro sprites sort
    .segment "SPRITE_LISTS"
    room_label "sprites"
    .byte sort + 0
.endmacro

.macro sprite id, px, py, lower
    .byte (lower + 0) << 7 | py, px, id
.endmacro

.macro overlord id, px, py
    .byte py, $E0 | px, id
.endmacro

.macro drops_key
    .byte $FE, 0, SPRITE_KEY
.endmacro

.macro end_sprites
    .byte $FF
.endmacro

.macro position px, py, flags
    .word (px) * 2 + (py) * ROW | (flags + 0)
.endmacro

.macro pot_items
    .segment "POT_LISTS"
    room_label "pots"
.endmacro

.macro pot_item item, px, py, flags
    position px, py, flags
    .byte item
.endmacro

.macro chest item, big
    .segment "CHESTS"
    .word this_room | (big + 0) << 15
    .byte item
.endmacro

.macro block px, py, flags
    .segment "BLOCKS"
    .word this_room
    position px, py, flags
.endmacro

.macro torch_group
    .segment "TORCHES"
    .word this_room
.endmacro

.macro room_message id
    .ident(.sprintf("message_%03X", this_room)) = id
.endmacro

.segment "HEADERS"
headers:
.segment "POT_LISTS"
pot_lists:
.segment "CHESTS"
chests:
.segment "BLOCKS"
blocks:
.segment "TORCHES"
torches:

.segment "STREAMS_1F"
empty_stream:
    .byte 0, 0
    .word END_OF_LIST, END_OF_LIST, DOORS_FOLLOW
no_doors:
    end_list
