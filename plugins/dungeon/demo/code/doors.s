; Doors are 4 by 4 tiles, and cut a passage two tiles wide from there to the edge of their quarter of the room.
.code

DOOR_EXIT     = $12
DOOR_SHUTTER  = $18
DOOR_KEY      = $1C
DOOR_BIG_KEY  = $1E
DOOR_BOMBABLE = $2E

.macro door_pictures name
    .word .ident(.concat("picture_", name, "_north")), .ident(.concat("picture_", name, "_south"))
    .word .ident(.concat("picture_", name, "_west")), .ident(.concat("picture_", name, "_east"))
.endmacro

open_doors:     door_pictures "door"
shutter_doors:  door_pictures "shutter"
key_doors:      door_pictures "key_door"
big_key_doors:  door_pictures "big_door"
cracked_walls:  door_pictures "crack"

; The types that start shut, with their pictures.
shut_door_types:
    .word DOOR_SHUTTER, shutter_doors, $36, shutter_doors, $38, shutter_doors, $44, shutter_doors
    .word DOOR_KEY, key_doors, DOOR_BIG_KEY, big_key_doors, DOOR_BOMBABLE, cracked_walls, $28, cracked_walls
shut_door_types_end:

; The types that lead outside with no marker.
exit_door_types:
    .word $04, $0A, $0C, $0E, $10, $2A
exit_door_types_end:

; Twelve places a side: three along the outer wall, three along an inner one, then the same in the far half.
door_places:
    .repeat 4, side
        .repeat 16, n
            along .set 16 * (n .mod 3)
            inset .set 3 * (n / 3 & 1)
            half .set 32 * (n / 6 & 1)
            .if side = 0
                .word 2 * (14 + along) + ROW * (4 + inset + half)
            .elseif side = 1
                .word 2 * (14 + along) + ROW * (26 - inset + half)
            .elseif side = 2
                .word 2 * (2 + inset + half) + ROW * (15 + along)
            .else
                .word 2 * (26 - inset + half) + ROW * (15 + along)
            .endif
        .endrepeat
    .endrepeat

; Returns the pictures of door type A while it is shut, or 0 if it never is.
shut_pictures:
    ldx #shut_door_types_end - shut_door_types - 4
:   cmp shut_door_types, x
    beq :+
    dex
    dex
    dex
    dex
    bpl :-
    lda #0
    rts
:   lda shut_door_types + 2, x
    rts

; The save word's flag for door slot A. Only the first four slots have one.
door_flag:
    cmp #4
    bcs :+
    eor #15
    jmp bit_number
:   lda #0
    rts

draw_door:                      ; record A
    pha
    xba
    and #$FF
    sta door_type
    lda 1, s
    and #3
    asl
    sta door_side
    pla
    and #$F0
    lsr
    lsr
    lsr
    sta size                    ; twice the position

    lda door_type
    cmp #DOOR_EXIT
    beq mark_exit
    bcc :+
    cmp #DOOR_SHUTTER
    bcc @done                   ; the other markers
:   jsr draw_door_side

    lda door_type
    ldx #exit_door_types_end - exit_door_types - 2
:   cmp exit_door_types, x
    bne :+
    inc door_slot
    bra mark_exit
:   dex
    dex
    bpl :--

    ; A north or west door inside the room has a twin on the other face of its wall.
    lda door_side
    and #2
    bne @counted
    lda size
    sec
    sbc #12
    bcc @counted
    sta size
    inc door_side
    inc door_side
    jsr draw_door_side
@counted:
    inc door_slot
@done:
    rts

mark_exit:
    jsr place_door
    lda #TILE_EXIT
    sta door_value
    jmp mark_passage

place_door:
    lda door_side
    asl
    asl
    asl
    asl
    ora size
    tax
    lda door_places, x
    ora layer
    sta place
    rts

draw_door_side:
    jsr place_door
    lda door_side
    lsr
    lsr
    ora #TILE_DOORWAY
    sta door_value
    jsr mark_passage

    lda door_type
    jsr shut_pictures
    beq @open
    tay
    lda door_slot
    jsr door_flag
    and room_flags
    cpy #shutter_doors
    bne :+
    lda shutters_open
:   cmp #0
    bne @open
    tya
    jsr stamp_door
    lda door_slot
    and #15
    ora #TILE_SHUT_DOOR
    jmp add_mark
@open:
    lda #open_doors
    ; falls through

stamp_door:                     ; from the four pictures at A
    clc
    adc door_side
    tax
    lda a:0, x
    jmp stamp_picture

; By side: the bits of `place` to clear to reach the passage's start, and the step in from the door frame.
passage_masks:  .word .loword(~(31 * ROW)), $FFFF, .loword(~(31 * 2)), $FFFF
passage_insets: .word 2, 2, ROW, ROW

mark_passage:
    pei (place)
    ldx door_side
    lda place
    cpx #4
    bcs :+
    asl
    xba
    asl
:   lsr
    and #31                     ; the row or column within the quarter
    ldy passage_masks, x
    iny
    beq @outward
    clc
    adc #4
    bra @measured
@outward:
    eor #31
    inc
@measured:
    ldy #2
    sta span_x
    sty span_y
    cpx #4
    bcs :+
    sty span_x
    sta span_y
:   lda place
    and passage_masks, x
    clc
    adc passage_insets, x
    sta place
    lda door_value
    jsr add_mark
    pla
    sta place
    rts
