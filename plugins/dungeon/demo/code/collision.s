; The collision maps: each tile's own type, then the marks that objects left while they were drawn.
.code

load_tile_types:
    ldx #510
:   lda base_tile_types, x
    sta f:tile_types, x
    dex
    dex
    bpl :-
    rts

load_tile_set:
    lda room_blockset
    and #$FF
    asl
    tax
    jsl copy_tile_set
    rts

; Marks the thing just drawn with type A plus the next of the sixteen slots.
mark_slot:
    sta temp
    lda slot_count
    inc slot_count
    and #15
    ora temp
    ; falls through

; Notes that span_x by span_y cells at `place` have type A.
add_mark:
    ldx mark_end
    cpx #MARK_LIMIT * 2
    bcs :+
    sta mark_type, x
    lda place
    sta mark_place, x
    lda span_x
    sta mark_width, x
    lda span_y
    sta mark_height, x
    inx
    inx
    stx mark_end
:   rts

build_collision:
    phb
    pea $7F7F
    plb
    plb
    ldy #0
    ; Each store also writes the byte after it, which the next one puts right.
@cells:
    .repeat 8, n
        tya
        asl
        tax
        lda f:upper_map + 2 * n, x
        and #$01FF
        tax
        lda f:tile_types, x
        sta a:.loword(collision_map) + n, y
    .endrepeat
    tya
    clc
    adc #8
    tay
    cpy #$2000
    beq :+
    jmp @cells
:   plb
    sty collision_done
    jsl offer_collision

    rep #$30
    ldy #0
@mark:
    cpy mark_end
    beq @done
    lda mark_place, y
    lsr
    sta row_place
    lda mark_height, y
    sta rows
@row:
    ldx row_place
    lda mark_width, y
    sta columns
    sep #$20
    lda mark_type, y
:   sta f:collision_map, x
    inx
    dec columns
    bne :-
    rep #$21
    lda row_place
    adc #64
    sta row_place
    dec rows
    bne @row
    iny
    iny
    bra @mark
@done:
    rts
