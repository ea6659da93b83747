; The ways in which an object lays its picture out. A picture is its width, its height, then its tile words.
; Nothing is clipped: a row wraps, and the upper tilemap runs on into the lower.
.code

.struct Kind
    shape   .word
    drawing .word
    amount  .word               ; a step, an extra length or a cell size, as the shape needs
    many    .word               ; how many repeats size 0 stands for; if 0, there are size + 1
    put     .word               ; the routine that places one repeat
.endstruct

draw_object:                    ; index A
    asl
    tax
    lda object_kinds, x
    beq @undrawn
    sta kind
    tax
    lda a:Kind::drawing, x
    sta picture
    jmp (Kind::shape, x)
@undrawn:
    rts

single:
    ldx kind
    jmp (Kind::put, x)

across:
    lda a:Kind::amount, x
    asl
    bra repeat_object

down:
    lda a:Kind::amount, x
    xba
    lsr
    ; falls through

repeat_object:                  ; A bytes apart
    pha
    lda a:Kind::many, x
    beq @one_more
    ldy size
    beq @counted
    tya
    bra @counted
@one_more:
    lda size
    inc
@counted:
    sta count
:   jsr single
    lda place
    clc
    adc 1, s
    sta place
    dec count
    bne :-
    pla
    rts

; Returns (A + 1) cells of the kind's cell size.
cells:
    tay
    lda #0
    clc
:   adc a:Kind::amount, x
    dey
    bpl :-
    rts

; The size is two pairs of bits, for width and height.
measure_area:
    lda size
    lsr
    lsr
    jsr cells
    sta span_x
    lda size
    and #3
    jsr cells
    sta span_y
    rts

area:
    jsr measure_area
    bra paint

upper_floor_area:
    jsr measure_area
    jsr choose_upper_floor
    bra paint

lower_floor_area:
    jsr measure_area
    jsr choose_lower_floor
    bra paint

stamp_picture:                  ; picture A
    sta picture
stamp:
    jsr measure_picture
    ; falls through

; Tiles `picture` over span_x by span_y at `place`.
paint:
    jsr start_picture
@first_row:
    lda picture
    clc
    adc #4
    sta row_end
@row:
    lda row_end
    cmp picture_end
    beq @first_row
    sta row_start
    clc
    adc row_bytes
    sta row_end
    ldx row_place
    lda span_x
    sta columns
@wrap:
    ldy row_start
@tile:
    lda a:0, y
    sta f:upper_map, x
    dec columns
    beq @row_done
    inx
    inx
    iny
    iny
    cpy row_end
    bne @tile
    bra @wrap
@row_done:
    jsr next_row
    bne @row
    rts

measure_picture:
    ldy picture
    lda a:0, y
    sta span_x
    lda a:2, y
    sta span_y
    rts

start_picture:
    lda place
    sta row_place
    lda span_y
    sta rows
    lda (picture)
    asl
    sta row_bytes
    ldy #2
    lda (picture), y
    tay
    lda picture
    adc #4
:   adc row_bytes
    dey
    bne :-
    sta picture_end
    rts

; Sets Z after the last row.
next_row:
    lda row_place
    clc
    adc #ROW
    sta row_place
    dec rows
    rts

; Sets the picture's own spans, and returns the size plus the kind's extra length.
measure_length:
    jsr measure_picture
    lda size
    clc
    adc a:Kind::amount, x
    rts

stretch_across:
    jsr measure_length
    sta span_x
    bra stretch

stretch_down:
    jsr measure_length
    sta span_y
    bra stretch

stretch_square:
    jsr measure_length
    sta span_x
    sta span_y
    bra stretch

stretch_area:
    jsr measure_area
    inc span_x
    inc span_x
    inc span_y
    inc span_y
    ; falls through

; Covers span_x by span_y with a picture of one or three tiles each way, repeating its middle.
stretch:
    jsr start_picture
    lda picture
    clc
    adc #4
    sta row_start
@row:
    ldx row_place
    ldy row_start
    lda span_x
    sta columns
@tile:
    lda a:0, y
    sta f:upper_map, x
    inx
    inx
    dec columns
    beq @row_done
    lda row_bytes
    cmp #2
    beq @tile
    ldy row_start
    iny
    iny
    lda columns
    dec
    bne @tile
    iny
    iny
    bra @tile
@row_done:
    jsr next_row
    beq @done
    lda rows
    dec
    bne @middle
    lda picture_end
    sec
    sbc row_bytes
    bra @chosen
@middle:
    lda picture
    clc
    adc #4
    adc row_bytes
    cmp picture_end
    beq @row
@chosen:
    sta row_start
    bra @row
@done:
    rts

; Ways to place one repeat, other than `stamp`.

stamp_both_layers:
    jsr stamp
    jsr swap_layer
    jsr stamp
swap_layer:
    lda place
    eor #LOWER
    sta place
    rts

put_pot:
    lda slot_count
    jsr bit_number
    and lifted_pots
    beq :+
    inc slot_count
    lda #picture_pot_stand
    jmp stamp_picture
:   jsr stamp
    lda #TILE_POT
    jmp mark_slot

; The save word's flag for chest number A.
chest_flag:
    clc
    adc #4
    jmp bit_number

; A chest or a lock. The kind's amount is its picture once opened.
put_chest:
    lda chest_count
    inc chest_count
    jsr chest_flag
    and room_flags
    beq :+
    lda a:Kind::amount, x
    jmp stamp_picture
:   jsr stamp
    lda chest_count
    clc
    adc #TILE_CHEST - 1
    jmp add_mark

put_room_stairs:
    jsr stamp
    lda place
    clc
    adc #ROW + 2
    sta place
    lda #2
    sta span_x
    sta span_y
    lda stair_count
    inc stair_count
    and #3
    ora #TILE_ROOM_STAIRS
    jmp add_mark
