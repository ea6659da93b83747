; The eight layouts divide a room into chambers. Overlays are lists drawn over a room when something happens in it.

NARROW = $03                    ; the camera stays on one screen across
SHORT  = $0C                    ; or down

; One object along the first half of a line across the room, the second half, or both. Size 0 spans the room.
.macro halves id, px, py, dx, dy, first, second, size
    .if first && second
        object id, px, py
    .elseif first || second
        object id, (px + second * dx), (py + second * dy), size
    .endif
.endmacro

.macro chamber left, top, across, down
    corners $100, (32 * left + 2), (32 * top + 4), (32 * across - 4), (32 * down - 6)
.endmacro

; Each argument says whether that arm of the cross between the four quarters is there.
.macro layout_of number, top, bottom, left, right
    .segment "LAYOUTS"
    .ident(.sprintf("layout_%d", number)):
    object $061, 2, 8
    object $062, 58, 8
    object $001, 6, 4
    object $002, 6, 58
    halves $062, 26, 8, 0, 32, top, bottom, 9
    halves $061, 34, 8, 0, 32, top, bottom, 9
    halves $002, 6, 26, 32, 0, left, right, 10
    halves $001, 6, 36, 32, 0, left, right, 10

    .repeat 2, n
        halves $060, (30 + 2 * n), (2 - 2 * top * bottom), 0, 30, top, bottom, 15
        object $060, (62 * n), 0
    .endrepeat
    .repeat 3, n
        halves $000, (2 - 2 * left * right), (30 + 2 * n), 30, 0, left, right, 15
    .endrepeat
    object $000, 0, 0
    object $000, 0, 2
    object $000, 0, 62

    chamber 0, 0, (2 - top), (2 - left)
    .if top
        chamber 1, 0, 1, (2 - right)
    .endif
    .if left
        chamber 0, 1, (2 - bottom), 1
    .endif
    .if bottom && right
        chamber 1, 1, 1, 1
    .endif
    end_list

    .segment "LAYOUT_EXTENTS"
    .byte top * NARROW | left * SHORT, top * NARROW | right * SHORT
    .byte bottom * NARROW | left * SHORT, bottom * NARROW | right * SHORT
.endmacro

.segment "LAYOUT_EXTENTS"
layout_extents:
    layout_of 0, 1, 1, 1, 1
    layout_of 1, 1, 1, 0, 0
    layout_of 2, 1, 1, 1, 0
    layout_of 3, 1, 1, 0, 1
    layout_of 4, 0, 0, 1, 1
    layout_of 5, 1, 0, 1, 1
    layout_of 6, 0, 1, 1, 1
    layout_of 7, 0, 0, 0, 0

.segment "LAYOUT_POINTERS"
layout_pointers:
    .faraddr layout_0, layout_1, layout_2, layout_3, layout_4, layout_5, layout_6, layout_7

.segment "OVERLAYS"
star_holes:
    object $0A4, 22, 24
    object $0A4, 38, 24
    object $0A4, 30, 38
    end_list
one_hole:
    object $0A4, 30, 30
    end_list

.segment "OVERLAY_POINTERS"
overlay_pointers:
    .faraddr one_hole, star_holes
    .repeat 17
        .faraddr one_hole
    .endrepeat

.segment "WATER_OVERLAY"
water_overlay:
    .repeat 5, n
        patch $0C8, (14 + 8 * n), 28, 2, 2
    .endrepeat
    end_list
