; The player walks and collides. The feet are the 16 by 16 pixels from (player_x, player_y + 8).
.code

; By facing: north, south, west, east.
steps_x:        .word 0, 0, .loword(-1), 1
steps_y:        .word .loword(-1), 1, 0, 0
; The two leading corners of the feet, one pixel ahead.
first_corner_x: .word 2, 2, 1, 14
first_corner_y: .word 9, 22, 10, 10
other_corner_x: .word 13, 13, 1, 14
other_corner_y: .word 9, 22, 21, 21
; The facing that leads from the first corner to the other.
sideways:       .word 6, 6, 2, 2
player_frames:
    .word sprite_hero_back, sprite_hero_front, sprite_hero_side | MIRRORED, sprite_hero_side
    .word sprite_hero_back | MIRRORED, sprite_hero_front | MIRRORED, sprite_hero_stride | MIRRORED, sprite_hero_stride

; Ranges of collision types that stop the player: the first, and one past the last.
solid_types:
    .word TILE_WALL, $05, $26, $28, $44, TILE_PLAQUE + 1, TILE_CHEST, $5E, TILE_POT, $80, TILE_TORCH, $D0
    .word TILE_SHUT_DOOR, $100
solid_types_end:

; Returns the collision type at (player_x + A, player_y + Y). Keeps X.
tile_beside:
    phx
    clc
    adc player_x
    and #$1F8
    lsr
    lsr
    lsr
    sta temp
    tya
    clc
    adc player_y
    and #$1F8
    asl
    asl
    asl
    ora temp
    ldx player_layer
    beq :+
    ora #LOWER / 2
:   tax
    lda f:collision_map, x
    plx
    and #$FF
    rts

tile_underfoot:
    lda #8
    ldy #16
    bra tile_beside

; Sets carry if type A is solid. Keeps A and X.
is_solid:
    cmp #TILE_DEEP_WATER
    bne @listed
    lda f:has_flippers
    and #$FF
    eor #$FF
    cmp #$FF
    lda #TILE_DEEP_WATER
    rts
@listed:
    ldy #solid_types_end - solid_types - 4
:   cmp solid_types + 2, y
    bcs @free
    cmp solid_types, y
    bcs @done
    dey
    dey
    dey
    dey
    bpl :-
@free:
    clc
@done:
    rts

; A alone acts on what the player faces.
stand_still:
    lda pad
    and #PAD_A
    beq :+
    ldx facing
    jsr is_other_corner_solid
    bcc :+
    jmp touch
:   rts

move_player:
    lda pad
    and #$0F00
    beq stand_still
    inc stride
    jsr walk
    lda stride
    lsr
    bcc :+
    jsr walk
:   lda pad
    and #PAD_B
    beq @done
    lda f:has_boots
    and #$FF
    beq @done
    jsr walk
    jsr walk
@done:
    rts

; One pixel in each direction that the pad holds.
walk:
    .repeat 4, direction
        lda pad
        and #PAD_UP >> direction
        beq :+
        ldx #2 * direction
        jsr step
    :
    .endrepeat
    jsr cross_room_edge
    jmp meet_floor

step:                           ; facing X
    stx facing
    lda underfoot
    jsr is_solid
    bcs advance                 ; placed inside something, so let the player walk out
    lda first_corner_x, x
    ldy first_corner_y, x
    jsr tile_beside
    jsr is_solid
    bcs @first_blocked
    jsr is_other_corner_solid
    bcc advance
    lda sideways, x
    eor #2
    bra @slide
@first_blocked:
    jsr is_other_corner_solid
    bcc :+
    jmp touch
:   lda sideways, x
@slide:                         ; round the corner, which makes doorways easy to enter
    tax
    lda first_corner_x, x
    ldy first_corner_y, x
    jsr tile_beside
    jsr is_solid
    bcs @stuck
    jsr is_other_corner_solid
    bcc advance
@stuck:
    rts

is_other_corner_solid:
    lda other_corner_x, x
    ldy other_corner_y, x
    jsr tile_beside
    jmp is_solid

advance:
    lda player_x
    clc
    adc steps_x, x
    sta player_x
    lda player_y
    clc
    adc steps_y, x
    sta player_y
    rts

; Near an edge, moves to just inside the opposite edge of the room next door.
.macro cross_edge coordinate, rooms
    .local back, inside, cross
    lda coordinate
    and #$1FF
    cmp #2
    bcc back
    cmp #488
    bcc inside
    lda #4
    ldx #rooms
    bra cross
back:
    lda #484
    ldx #.loword(-rooms)
cross:
    sta coordinate
    txa
    clc
    adc room
    jmp go_to_room
inside:
.endmacro

cross_room_edge:
    cross_edge player_x, 1
    cross_edge player_y, 16
    rts

show_player:
    lda prize_time
    beq :+
    dec prize_time
    lda #.loword(-10)
    jsr place_over_player
    lda prize
    ora #IN_FRONT
    jsr show_in_room
:   lda #6
    jsr place_over_player
    lda stride
    and #8
    ora facing
    tax
    lda player_layer
    jsr depth_of_layer
    ora player_frames, x
    jmp show_in_room

place_over_player:              ; A pixels down
    clc
    adc player_y
    sta probe_y
    lda player_x
    sta probe_x
    rts
