; Palettes, and how the two layers combine.
.code

.macro copy_colours row, total
    ldx #row * 32 + 2
    lda #total
    jsr copy_colour_row
.endmacro

; Loads a row from a table of seven-colour palettes, by the number in the palette set.
.macro chosen_colours row, table, field
    lda palette_set + field
    and #$FF
    sta temp
    asl
    asl
    asl
    sec
    sbc temp
    asl
    adc #.loword(table)
    sta pointer
    copy_colours row, 7
.endmacro

load_palettes:
    lda #^dungeon_palettes
    sta pointer + 2
    lda palette_set
    and #$FF
    tax
    clc
    jsl find_dungeon_palette
    sta pointer
    .repeat 6, n
        copy_colours (2 + n), 15
    .endrepeat
    chosen_colours 8, sprite_palettes, 1
    chosen_colours 13, enemy_palettes, 2
    chosen_colours 14, enemy_palettes, 3

    stz pointer + 2
    lda #common_palettes
    sta pointer
    .repeat 4, n
        copy_colours (9 + n), 7
    .endrepeat
    copy_colours 15, 7
    rts

; Copies A colours from `pointer`, which moves on, to offset X of the palette.
copy_colour_row:
    tay
:   lda [pointer]
    sta f:palette, x
    sta f:palette_copy, x
    inc pointer
    inc pointer
    inx
    inx
    dey
    bne :-
    rts

PLAIN_LAYERS = $20
DIMMED_LOWER = $70

; By layer mode.
main_screens:   .byte $16, $16, $16, $17, $16, $16, $16, $16
sub_screens:    .byte $00, $01, $03, $00, $01, $01, $01, $01
math_by_mode:   .byte PLAIN_LAYERS, PLAIN_LAYERS, DIMMED_LOWER, PLAIN_LAYERS, $62, PLAIN_LAYERS, PLAIN_LAYERS, $32
; By the number of lit torches.
dark_greys:     .byte 31, 8, 4, 0

choose_colour_math:
    sep #$30
    lda #$02
    sta math_sources
    ldx layer_mode
    ldy math_by_mode, x
    lda f:dark_room
    beq @chosen
    ldy #$B3
    ldx lit_torches
    cpx #3
    bcc :+
    ldx #3
:   lda dark_greys, x
@chosen:
    sta f:darkness
    sty math_layers
    rep #$30
    rts

choose_screens:
    sep #$30
    ldx layer_mode
    lda main_screens, x
    sta main_screen
    lda sub_screens, x
    sta sub_screen
    rep #$30
    rts
