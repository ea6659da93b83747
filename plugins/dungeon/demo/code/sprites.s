; The room's creatures and pickups. They are scenery: each stays in its place and plays two frames.
.code

MIRRORED       = $4000
ON_UPPER_LAYER = $2000
ON_LOWER_LAYER = $1000
IN_FRONT       = $3000
OFF_SCREEN     = $F0
SPRITE_KEY     = $E4

.struct Look
    id     .word
    first  .word
    second .word
    hover  .word                ; a mask for the bobbing height
.endstruct

.macro look id, first, second, hover
    .word id, first, second, hover + 0
.endmacro

looks:
    look $15, sprite_spark, sprite_spark | MIRRORED, 3
    look $1E, sprite_crystal, sprite_crystal
    look $23, sprite_jelly, sprite_jelly | MIRRORED, 3
    look $24, sprite_blue_jelly, sprite_blue_jelly | MIRRORED, 3
    look $41, sprite_guard, sprite_guard | MIRRORED
    look $42, sprite_green_guard, sprite_green_guard | MIRRORED
    look $6D, sprite_rat, sprite_rat | MIRRORED
    look $6F, sprite_bat, sprite_bat_folded, 3
    look $8A, sprite_spike_trap, sprite_spike_trap
    look $8F, sprite_slime, sprite_slime_flat
    look $A7, sprite_skeleton, sprite_skeleton | MIRRORED
    look $D8, sprite_heart, sprite_heart
    look $D9, sprite_gem, sprite_gem
    look $E3, sprite_fairy, sprite_fairy | MIRRORED, 3
    look $E4, sprite_key, sprite_key
    look $E5, sprite_big_key, sprite_big_key
looks_end:

bobbing: .word 0, 1, 2, 3, 3, 2, 1, 0

load_sprites:
    stz sprite_end
    lda #^sprite_pointers
    sta pointer + 2
    lda sprite_room
    asl
    tay
    jsl read_sprite_pointer
    inc                         ; past the sort byte
    sta pointer
@record:
    lda [pointer]
    sta temp
    inc
    and #$FF
    beq @done
    jsr add_sprite
    lda pointer
    clc
    adc #3
    sta pointer
    bra @record
@done:
    rts

; Adds the record at `pointer`, whose first two bytes are in `temp`, if it is a sprite that this game can show.
add_sprite:
    ldy #2
    lda [pointer], y
    and #$FF
    tay
    lda temp
    cpy #SPRITE_KEY
    bne :+
    and #$FF
    cmp #$FD                    ; a key drop
    bra :++
:   cmp #$E000                  ; an overlord
:   bcs @skip
    ldx #looks
@search:
    tya
    cmp a:Look::id, x
    beq @found
    txa
    clc
    adc #.sizeof(Look)
    tax
    cpx #looks_end
    bne @search
@skip:
    rts
@found:
    txa
    ldx sprite_end
    cpx #SPRITE_LIMIT * 2
    bcs @skip
    sta sprite_look, x
    lda sprite_room
    and #15
    xba
    asl
    sta count
    lda temp + 1
    jsr sprite_coordinate
    sta sprite_x, x
    lda sprite_room
    and #$1F0
    .repeat 5
        asl
    .endrepeat
    sta count
    lda temp
    jsr sprite_coordinate
    sta sprite_y, x
    lda temp
    and #$80
    jsr depth_of_layer
    sta sprite_depth, x
    inx
    inx
    stx sprite_end
    rts

; The low five bits of A in 16-pixel steps, from the origin in `count`.
sprite_coordinate:
    and #31
    asl
    asl
    asl
    asl
    ora count
    rts

; Z set means the upper layer.
depth_of_layer:
    beq :+
    lda #ON_LOWER_LAYER
    rts
:   lda #ON_UPPER_LAYER
    rts

run_sprites:
    ldx #0
@sprite:
    cpx sprite_end
    beq @done
    txa
    asl
    asl
    adc frame_count             ; so that they move out of step
    sta temp
    lsr
    and #14
    tay
    lda bobbing, y
    ldy sprite_look, x
    and a:Look::hover, y
    eor #$FFFF
    sec
    adc sprite_y, x
    sta probe_y
    lda sprite_x, x
    sta probe_x
    lda temp
    and #16
    beq :+
    iny
    iny
:   lda a:Look::first, y
    ora sprite_depth, x
    jsr show_in_room
    inx
    inx
    bra @sprite
@done:
    rts

; Shows sprite word A at (probe_x, probe_y) of the world. Keeps X.
show_in_room:
    pha
    lda probe_x
    sec
    sbc camera_x
    sta probe_x
    lda probe_y
    clc                         ; the console draws sprites one line low
    sbc camera_y
    sta probe_y
    pla
    ; falls through

show_on_screen:
    pha
    lda probe_x
    clc
    adc #15
    cmp #256 + 15
    bcs @hidden
    lda probe_y
    adc #15
    cmp #224 + 15
    bcs @hidden
    lda oam_next
    asl
    asl
    tay
    lda 1, s
    sta oam + 2, y
    sep #$20
    lda probe_x
    sta oam, y
    lda probe_y
    sta oam + 1, y
    ldy oam_next
    lda probe_x + 1
    and #1
    ora #2
    sta oam_sizes, y
    rep #$20
    inc oam_next
@hidden:
    pla
    rts

clear_oam:
    stz oam_next
    lda #OFF_SCREEN << 8
    ldx #124
:   .repeat 4, quarter
        sta oam + 128 * quarter, x
    .endrepeat
    dex
    dex
    dex
    dex
    bpl :-
    rts
