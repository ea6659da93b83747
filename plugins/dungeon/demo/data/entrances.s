; Entrances and spawn points. Each field is an array, and the camera fields follow from the player's place.

; The player's feet are on the 2 by 2 tiles at (px, py), in a chamber that is `large` (two screens each way) or not.
.macro start_at number, px, py, large, level, dungeon_id
    start_room .set number
    start_left .set (number & 15) * 2
    start_top .set (number >> 4) * 2
    start_x .set px * 8
    start_y .set py * 8 - 8
    start_right .set start_x >> 8
    start_bottom .set start_y >> 8
    .if large
        view_x .set .max(0, .min(256, start_x - 120))
        view_y .set .max(0, .min(272, start_y - 108))
    .else
        view_x .set 256 * start_right
        view_y .set .max(256 * start_bottom, .min(256 * start_bottom + 16, start_y - 108))
    .endif
    start_extent .set large * $22
    start_floor .set level & $FF
    start_dungeon .set dungeon_id
.endmacro

.macro array prefix, name, total, values
    .ident(.concat(prefix, "_", name)):
    .repeat total, record
        .if record = 0
            start_at $031, 31, 55, 1, 0, $00    ; the gate
        .elseif record = 1
            start_at $015, 53, 18, 1, -1, $00   ; the foot of the cellar stairs
        .else
            start_at $100, 15, 55, 0, 0, $FF    ; the lodge
        .endif
        values
    .endrepeat
.endmacro

.macro camera_bounds
    .byte start_top + start_bottom, start_top, start_top + start_bottom, start_top + 1
    .byte start_left + start_right, start_left, start_left + start_right, start_left + 1
.endmacro

.macro first_arrays prefix, total
    array prefix, "room", total, {.word start_room}
    array prefix, "bounds", total, {camera_bounds}
    array prefix, "scroll_x", total, {.word 256 * start_left + view_x}
    array prefix, "scroll_y", total, {.word 256 * start_top + view_y}
    array prefix, "y", total, {.word 256 * start_top + start_y}
    array prefix, "x", total, {.word 256 * start_left + start_x}
    array prefix, "trigger_y", total, {.word view_y + 119}
    array prefix, "trigger_x", total, {.word view_x + 127}
    array prefix, "blockset", total, {.byte 0}
    array prefix, "floor", total, {.byte start_floor}
    array prefix, "dungeon", total, {.byte start_dungeon}
.endmacro

.macro later_arrays prefix, total
    array prefix, "layer", total, {.byte 0}
    array prefix, "extent", total, {.byte start_extent}
    array prefix, "quadrant", total, {.byte 16 * start_right + 2 * start_bottom}
    array prefix, "exit", total, {.word 0}
.endmacro

.segment "ENTRANCES"
    first_arrays "entrance", 133
    array "entrance", "doorway", 133, {.byte 0}
    later_arrays "entrance", 133
    array "entrance", "music", 133, {.byte $FF}

.segment "SPAWN_POINTS"
    first_arrays "spawn", 7
    later_arrays "spawn", 7
    array "spawn", "entrance", 7, {.word (start_room = $015) + 2 * (start_room = $100)}
    array "spawn", "music", 7, {.byte $FF}

.segment "EXIT_ROOMS"
    .repeat 79
        .word $031
    .endrepeat
