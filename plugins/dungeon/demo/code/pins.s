; The entry points that the editor calls, and the instructions whose operands tell it where each table is.
; All other code reaches the tables through these, so it follows a table that the editor has moved.

pin_count .set 0

; Starts a segment that the linker file puts at `address`.
.macro pinned name, address
    .segment name
    pin_count .set pin_count + 1
    pin_start .set ((address) >> 16) * $8000 + ((address) & $7FFF)
    .ident(.sprintf("pin_%d", pin_count)):
    .assert * = address, lderror, .concat(name, " is not where its code expects")
.endmacro

; Pads with NOP so that the next instruction's operand lies at this file offset.
.macro operand offset
    .res (offset) - 1 - pin_start - (* - .ident(.sprintf("pin_%d", pin_count))), $EA
.endmacro

; A routine of one pinned instruction.
.macro reader name, offset, instruction
    operand offset
name:
    instruction
    rtl
.endmacro

; Loads `pointer` from a table of long addresses, at index X.
.macro pointer_reader name, offset, table
    operand offset
name:
    lda f:table + 1, x
    sta pointer + 1
    operand offset + 6
    lda f:table, x
    sta pointer
    rtl
.endmacro

; An entry point, called with registers of any width.
.macro entry name, address, routine, return
    .local widen
    pinned name, address
    jsl widen
    return
    .code
widen:
    php
    rep #$30
    jsr routine
    plp
    rtl
.endmacro

    entry "TILE_TYPES_CALL",     $0E97D9, load_tile_types, rtl
    entry "COMMON_SPRITES_CALL", $00E2D0, load_common_sprites, rtl
    entry "ENTRANCE_CALL",       $02D8B3, load_entrance, rts
    entry "ROOM_CALL",           $01873A, draw_room, rtl
    entry "TILE_SET_CALL",       $0E942A, load_tile_set, rtl
    entry "COLLISION_CALL",      $01B8BF, build_collision, rtl
    entry "ANIMATION_CALL",      $00D337, load_animation, rtl
    entry "GRAPHICS_CALL",       $00E19B, load_graphics, rtl
    entry "PALETTES_CALL",       $02C630, load_palettes, rts
    entry "COLOUR_MATH_CALL",    $02A2A9, choose_colour_math, rtl
    entry "SCREENS_CALL",        $028AEF, choose_screens, rts
    entry "LOAD_SPRITES_CALL",   $09C114, load_sprites, rtl
    entry "CLEAR_OAM_CALL",      $00841E, clear_oam, rts
    entry "RUN_SPRITES_CALL",    $068328, run_sprites, rtl

; Rooms

    pinned "STREAM_READER", $018745
    pointer_reader find_stream, $8746, stream_pointers

    pinned "LAYOUT_READERS", $018826
    pointer_reader find_layout, $8827, layout_pointers
    pointer_reader find_stream_again, $883F, stream_pointers
    reader compare_block_length, $8896, {cmp #blocks_end - blocks}
    reader compare_torch_length, $88C1, {cpx #torches_end - torches}

.macro water_reader offset
    lda #^water_overlay
    sta pointer + 2
    operand offset
    lda #.loword(water_overlay)
    sta pointer
    rtl
.endmacro

    pinned "WATER_READER", $019C24
find_water_overlay:
    water_reader $9C2A

    pinned "HEADER_READERS", $01B5DC
find_header:
    lda f:header_pointers, x
    sta pointer
    sep #$20
    operand $B5E7
    lda #^headers
    sta pointer + 2
    rep #$20
    rtl

    operand $B626
read_palette_set:               ; 8-bit A
    .a8
    .repeat 4, field
        operand $B626 + 7 * field
        lda f:palette_sets + field, x
        sta palette_set + field
    .endrepeat
    rtl
    .a16

    pinned "DOOR_READER", $01B6C5
    pointer_reader find_doors, $B6C6, door_pointers

    pinned "OVERLAY_READERS", $01B7F7
    pointer_reader find_doors_again, $B7F8, door_pointers
    pointer_reader find_overlay, $B851, overlay_pointers

; A custom collision hook replaces the ten bytes before the return, so they are as it expects to find them.
    pinned "COLLISION_HOOK", $01B95B
offer_collision:
    lda collision_done
    cmp #$2000
    bne :+
    inc load_step
:   rtl

; Items and hazards

    pinned "POT_READER", $01E6C1
find_pot_items:
    lda f:pot_pointers, x
    sta pointer
    operand $E6C8
    lda #^pot_lists
    sta pointer + 2
    rtl

    pinned "CHEST_READERS", $01EBF5
    reader compare_chest_length, $EBF6, {cpx #chests_end - chests}
    reader read_chest_room, $EBFB, {lda f:chests, x}
    reader read_chest_item, $EC0A, {lda f:chests + 2, x}
    reader read_chest_size, $EC10, {lda f:chests, x}

; Sets Z if this room's pits hurt.
    pinned "PIT_READER", $0794A5
find_damaging_pit:
    ldx #pits_end - pits - 2
    lda room
    operand $394AB
:   cmp f:pits, x
    beq :+
    dex
    dex
    bpl :-
:   rtl

; Reads a word at index Y of a table in the reader's own bank.
.macro bank_reader offset, table
    phb
    phk
    plb
    operand offset
    lda a:.loword(table), y
    plb
    rtl
.endmacro

    pinned "MESSAGE_READER", $07B4FC
read_message:
    bank_reader $3B500, messages

    pinned "SPRITE_READER", $09C294
read_sprite_pointer:
    bank_reader $4C298, sprite_pointers

    pinned "EXTENT_READER", $02B5F4
read_extent:
    phb
    phk
    plb
    operand $135F8
    lda a:.loword(layout_extents), x
    plb
    rtl

; Graphics

    pinned "BLOCKSET_READERS", $00E1BB
    reader read_spriteset, $61BC, {lda spritesets, y}
    reader read_main_blockset, $6237, {lda main_blocksets, y}
    reader read_room_blockset, $6246, {lda room_blocksets, x}

    pinned "SHEET_READER", $00E78F
find_sheet:                     ; 8-bit A
    .a8
    lda sheet_banks, y
    sta pointer + 2
    operand $6795
    lda sheet_highs, y
    sta pointer + 1
    operand $679A
    lda sheet_lows, y
    sta pointer
    rtl
    .a16

    pinned "ANIMATION_READER", $028274
    reader read_animated_sheet, $10275, {lda f:animated_sheets, x}

    pinned "PALETTE_READER", $1BEE79
find_dungeon_palette:           ; with carry clear
    lda f:palette_offsets, x
    operand $DEE7E
    adc #.loword(dungeon_palettes)
    rtl

    pinned "TILE_SET_READER", $0E9430
copy_tile_set:
    phb
    phk
    plb
    operand $71438
    lda a:.loword(tile_set_offsets), x
    tay
    ldx #0
    operand $7143F
:   lda a:.loword(tile_sets), y
    sta f:tile_types + $140, x
    operand $71446
    lda a:.loword(tile_sets) + $40, y
    sta f:tile_types + $180, x
    iny
    iny
    inx
    inx
    cpx #$40
    bne :-
    plb
    rtl

; Sets carry once the title accepts Start. A playtest lowers the operand to get there sooner.
    pinned "TITLE_PROBE", $0CC120
is_title_ready:                 ; 8-bit A
    .a8
    lda submodule
    cmp #8
    rtl
    .a16

; Further uses of the same tables. This game needs none of them, but a tool that moves a table rewrites them all.

    pinned "WATER_READER_2", $01CBAC
    water_reader $CBB2

    pinned "SECOND_READERS", $028721
    reader read_animated_sheet_2, $10722, {lda f:animated_sheets, x}
    reader read_enemy_palette_1, $1073D, {lda f:palette_sets + 2, x}
    reader read_enemy_palette_2, $10744, {lda f:palette_sets + 3, x}

    pinned "MUSIC_READER", $0299E5
    reader read_music, $119E6, {lda f:entrance_music, x}

    pinned "MUSIC_READER_2", $029B04
    reader read_music_2, $11B05, {lda f:entrance_music, x}

    pinned "ANIMATION_READER_3", $029B8C
    reader read_animated_sheet_3, $11B8D, {lda f:animated_sheets, x}
