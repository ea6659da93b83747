; Reading an entrance or a spawn point. Each field is an array of its own, named by a pinned operand.

.macro field offset, array, target
    operand offset
    lda a:.loword(array), x
    sta target
.endmacro

; Switches from words at twice `number` to bytes at `number`, reading the eight camera bounds on the way.
.macro bounds offset, array, number
    lda number
    asl
    asl
    asl
    tay
    ldx number
    sep #$20
    .repeat 8, side
        operand offset + 6 * side
        lda a:.loword(array) + side, y
        sta arrival + side
    .endrepeat
.endmacro

.macro layer_field offset, array
    operand offset
    lda a:.loword(array), x
    lsr
    lsr
    lsr
    lsr
    sta player_layer
.endmacro

    pinned "ENTRANCE_READER", $02D99F
    tax                         ; never run: tools look here for a sign that the arrays have moved
    operand $159A4
read_entrance:                  ; X is twice the number, and the data bank is that of the arrays
    field $159A4, entrance_room, room
    field $159AC, entrance_scroll_y, camera_y
    field $159B9, entrance_scroll_x, camera_x
    field $159CC, entrance_y, player_y
    field $159D1, entrance_x, player_x
    field $159D6, entrance_trigger_y, arrival + 8
    field $159E1, entrance_trigger_x, arrival + 10
    field $159F1, entrance_exit, arrival + 12
    bounds $15A1B, entrance_bounds, entrance
    field $15A75, entrance_blockset, main_blockset
    field $15A7B, entrance_music, arrival + 14
    field $15A92, entrance_floor, floor_number
    field $15A97, entrance_dungeon, dungeon
    field $15A9D, entrance_doorway, temp
    layer_field $15AA2, entrance_layer
    field $15AAB, entrance_layer, arrival + 15
    field $15AB3, entrance_extent, arrival + 16
    field $15ABC, entrance_extent, arrival + 17
    field $15AC3, entrance_quadrant, arrival + 18
    field $15ACC, entrance_quadrant, arrival + 19
    rep #$20
    rtl

copy_blocks_and_torches:
    phb
    pea $7E7E
    plb
    plb
    ldx #$7E
    operand $15AFA
:   .repeat 4, page
        operand $15AFA + 7 * page
        lda f:blocks + $80 * page, x
        sta a:.loword(block_table) + $80 * page, x
    .endrepeat
    .repeat 3, page
        operand $15B16 + 7 * page
        lda f:torches + $80 * page, x
        sta a:.loword(torch_table) + $80 * page, x
    .endrepeat
    dex
    dex
    bpl :-
    plb
    rtl

    pinned "SPAWN_READER", $02DC61
read_spawn_point:               ; as read_entrance, with the number in `count`
    field $15C62, spawn_entrance, entrance
    field $15C68, spawn_room, room
    field $15C70, spawn_scroll_y, camera_y
    field $15C7D, spawn_scroll_x, camera_x
    field $15C90, spawn_y, player_y
    field $15C95, spawn_x, player_x
    field $15C9A, spawn_trigger_y, arrival + 8
    field $15CA5, spawn_trigger_x, arrival + 10
    field $15CB5, spawn_exit, arrival + 12
    bounds $15CDD, spawn_bounds, count
    field $15D2B, spawn_blockset, main_blockset
    field $15D31, spawn_floor, floor_number
    field $15D36, spawn_dungeon, dungeon
    layer_field $15D3E, spawn_layer
    field $15D47, spawn_layer, arrival + 15
    field $15D4F, spawn_extent, arrival + 16
    field $15D58, spawn_extent, arrival + 17
    field $15D5F, spawn_quadrant, arrival + 18
    field $15D68, spawn_quadrant, arrival + 19
    field $15D6F, spawn_music, arrival + 14
    rep #$20
    rtl

.code

; Sets the data bank to the low byte of A, runs a reader for record number X, and fills the block and torch tables.
.macro read_record routine
    phb
    sep #$20
    pha
    plb
    rep #$20
    txa
    asl
    tax
    jsl routine
    plb
    jsl copy_blocks_and_torches
.endmacro

load_entrance:
    lda entrance
    and #$FF
    sta entrance
    tax
    lda f:read_music + 3        ; the one operand that holds the arrays' bank
    read_record read_entrance
    rts

load_spawn_point:               ; number A
    sta count
    tax
    lda #^spawn_room
    read_record read_spawn_point
    rts
