; Unpacking graphics sheets into video memory. A sheet is 64 tiles of three bit planes.
.code

VRAM_STEP    = $2115
VRAM_ADDRESS = $2116
VRAM_DATA    = $2118

FIRST_SPRITE_SHEET = $73
LAST_PLAIN_SHEET   = $7E
FLAME_SHEET        = $5C
LOW_COLOURS        = $0000      ; the tiles use colours 1-7 of their palette row
HIGH_COLOURS       = $FF00      ; or 9-15

load_common_sprites:
    lda #$4000
    jsr seek_vram
    lda #FIRST_SPRITE_SHEET
    ldy #LOW_COLOURS
    jmp upload_sheet

load_graphics:
    lda #$2000
    jsr seek_vram
    stz count
@background:
    lda count
    sec
    sbc #3
    cmp #4
    bcs @from_entrance
    sta temp
    lda room_blockset
    jsr index_of_four
    tax
    jsl read_room_blockset
    and #$FF
    bne @chosen
@from_entrance:
    lda main_blockset
    and #$FF
    asl
    asl
    asl
    ora count
    tay
    jsl read_main_blockset
@chosen:
    ldy #LOW_COLOURS
    ldx count
    cpx #4
    bcc :+
    ldy #HIGH_COLOURS
:   jsr upload_sheet
    inc count
    lda count
    cmp #8
    bne @background

    lda #$5000
    jsr seek_vram
    stz count
@sprites:
    ldx count
    stx temp
    lda spriteset
    jsr index_of_four
    tay
    sep #$20
    jsl read_spriteset
    beq :+                      ; 0 keeps the sheet of the room before
    sta f:sprite_sheets, x
:   lda f:sprite_sheets, x
    rep #$21
    adc #FIRST_SPRITE_SHEET
    ldy #LOW_COLOURS
    jsr upload_sheet
    inc count
    lda count
    cmp #4
    bne @sprites
    rts

; Four times the low byte of A, plus `temp`.
index_of_four:
    and #$FF
    asl
    asl
    ora temp
    rts

; The first three rows of sheet Y are the frames of tiles $1B0-$1BF, and those of the flame sheet of $1C0-$1CF.
load_animation:
    tya
    ldx #0
    jsr load_frames
    lda #FLAME_SHEET
    ldx #$200
load_frames:
    phx
    ldy #HIGH_COLOURS
    jsr expand_sheet
    pla
    clc
    adc #.loword(animated_tiles)
    tay
    ldx #.loword(expanded_sheet)
    phb
:   lda #$1FF
    mvn #^expanded_sheet, #^animated_tiles
    tya
    clc
    adc #$200
    tay
    cpx #.loword(expanded_sheet) + $600
    bne :-
    plb
    rts

seek_vram:
    sep #$10
    ldx #$80
    stx VRAM_STEP
    rep #$10
    sta VRAM_ADDRESS
    rts

upload_sheet:                   ; sheet A with colours Y
    jsr expand_sheet
    ldx #0
:   .repeat 8, n
        lda f:expanded_sheet + 2 * n, x
        sta VRAM_DATA
    .endrepeat
    txa
    clc
    adc #16
    tax
    cpx #$800
    bne :-
    rts

; Unpacks sheet A and adds a fourth plane, which with colours Y = HIGH_COLOURS is set under every opaque pixel.
expand_sheet:
    sty size
    and #$FF
    tay
    sep #$20
    jsl find_sheet
    phb
    lda #^unpacked_sheet
    pha
    plb
    jsr unpack_sheet
    rep #$20
    ldx #0
    ldy #0
@tile:
    .repeat 8, line
        lda a:.loword(unpacked_sheet) + 16 + line, x
        and #$FF
        sta columns
        lda a:.loword(unpacked_sheet) + 2 * line, x
        sta a:.loword(expanded_sheet) + 2 * line, y
        ora columns
        xba
        ora a:.loword(unpacked_sheet) + 2 * line, x
        and size
        ora columns
        sta a:.loword(expanded_sheet) + 16 + 2 * line, y
    .endrepeat
    txa
    clc
    adc #24
    tax
    tya
    adc #32
    tay
    cpy #$800
    beq :+
    jmp @tile
:   plb
    rts

; From here on A is 8 bits, X is the place in the output, and the data bank is the output's.
.a8

next_packed_byte:
    lda [pointer]
    inc pointer
    bne :+
    inc pointer + 1
    bne :+
    pha
    lda #$80                    ; on to $8000 of the next bank
    sta pointer + 1
    pla
    inc pointer + 2
:   rts

.macro put_byte
    sta a:.loword(unpacked_sheet), x
    inx
    cpx row_end
.endmacro

unpack_sheet:                   ; sheet Y
    ldx #0
    cpy #FIRST_SPRITE_SHEET
    bcc @command
    cpy #LAST_PLAIN_SHEET + 1
    bcs @command
    ldy #$600
    sty row_end
:   jsr next_packed_byte
    put_byte
    bne :-
@done:
    rts

@command:
    jsr next_packed_byte
    cmp #$FF
    beq @done
    cmp #$E0
    bcs @long
    pha
    and #$1F
    sta row_end
    stz row_end + 1
    bra @measured
@long:
    tay
    asl
    asl
    asl
    pha
    tya
    and #3
    sta row_end + 1
    jsr next_packed_byte
    sta row_end
@measured:
    rep #$20
    txa
    sec
    adc row_end
    sta row_end
    sep #$20
    pla
    and #$E0
    beq @literal
    bmi @copy
    tay
    jsr next_packed_byte
    sta temp
    tya
    cmp #$40
    beq @alternate
    lda temp
    bcs @count_up
@repeat:
    put_byte
    bne @repeat
    bra @command
@literal:
    jsr next_packed_byte
    put_byte
    bne @literal
    bra @command
@count_up:
    sta a:.loword(unpacked_sheet), x
    inc
    inx
    cpx row_end
    bne @count_up
    bra @command
@alternate:
    jsr next_packed_byte
    xba
    lda temp
:   sta a:.loword(unpacked_sheet), x
    xba
    inx
    cpx row_end
    bne :-
    jmp @command
@copy:
    jsr next_packed_byte
    xba
    jsr next_packed_byte
    xba
    tay
:   lda a:.loword(unpacked_sheet), y
    iny
    put_byte
    bne :-
    jmp @command

.a16
