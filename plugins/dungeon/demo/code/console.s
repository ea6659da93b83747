; Starting the console, and handing each frame to its picture unit.

SCREEN        = $2100
OAM_ADDRESS   = $2102
SCROLLS       = $210D
CGRAM_ADDRESS = $2121
MAIN_LAYERS   = $212C
MATH_SOURCES  = $2130
FIXED_COLOUR  = $2132
INTERRUPTS    = $4200
START_DMA     = $420B
NMI_STATUS    = $4210
PAD_STATUS    = $4212
PAD_1         = $4218
DMA_MODE      = $4300           ; and the target register in the next byte
DMA_SOURCE    = $4302
DMA_BANK      = $4304
DMA_LENGTH    = $4305

TO_OAM     = $0400
TO_VRAM    = $1801
TO_CGRAM   = $2200
FILL_VRAM  = $1809
FILL_WRAM  = $8008
SCREEN_OFF = $80

.segment "CARTRIDGE_HEADER"
    .byte "DIORAMA LANTERN KEEP "
    .byte $20, $02, $0A, $03, $01, $00, $00 ; LoROM with save RAM, 1 MiB, 8 KiB, North America, no maker, version 0
    .word $FFFF, $0000                      ; the build fills in the checksum
    .word 0, 0, ignore, ignore, ignore, vertical_blank, 0, ignore
    .word 0, 0, ignore, 0, ignore, ignore, reset, ignore

.macro transfer mode, source, length
    ldx #.loword(source)
    ldy #length
    lda #mode
    sta DMA_MODE
    lda #^(source)
    jsr run_transfer
.endmacro

.segment "BOOT"

zero: .word 0

; Pairs of a picture unit register and its value. All others start at 0.
video_settings:
    .byte $01, $02              ; sprite tiles at $4000, 8 or 16 pixels
    .byte $05, $09              ; mode 1
    .byte $07, $03, $08, $13    ; the lower tilemap at $0000 and the upper at $1000, 64 by 64
    .byte $09, $60              ; a blank third layer
    .byte $0B, $22, $0C, $07    ; background tiles at $2000
video_settings_end:

reset:
    sei
    clc
    xce
    rep #$38
    ldx #$01FF
    txs
    lda #0
    tcd
    sep #$20
    stz INTERRUPTS
    stz $420C
    lda #SCREEN_OFF
    sta SCREEN
    ldx #$33
:   stz SCREEN, x
    stz SCREEN, x
    dex
    bne :-
    rep #$20

    ; The fill also wipes the stack, so it cannot be a subroutine.
    stz $2181
    stz $2182
    lda #FILL_WRAM
    sta DMA_MODE
    lda #zero
    sta DMA_SOURCE
    stz DMA_BANK
    stz DMA_LENGTH
    sep #$30
    lda #1
    sta START_DMA
    sta START_DMA

    ldy #0
:   ldx video_settings, y
    lda video_settings + 1, y
    sta SCREEN, x
    iny
    iny
    cpy #video_settings_end - video_settings
    bne :-
    rep #$30
    lda #0
    jsr seek_vram
    transfer FILL_VRAM, zero, 0
    jmp start_game

.code

ignore:
    rti

; Sends Y bytes from address X of bank A.
run_transfer:
    stx DMA_SOURCE
    sty DMA_LENGTH
    sep #$20
    sta DMA_BANK
    lda #1
    sta START_DMA
    rep #$20
    rts

screen_off:
    sep #$20
    stz INTERRUPTS
    lda #SCREEN_OFF
    sta SCREEN
    rep #$20
    rts

; Shows the frame that has been prepared, then reads the pad.
finish_frame:
    ldx #0
    ldy #0
@sizes:
    sep #$20
    lda oam_sizes + 3, x
    .repeat 3, n
        asl
        asl
        ora oam_sizes + 2 - n, x
    .endrepeat
    sta oam_high, y
    inx
    inx
    inx
    inx
    iny
    cpy #32
    bne @sizes

    inc frame_count
    lda NMI_STATUS
    lda #$81
    sta frame_ready
    sta INTERRUPTS
:   wai
    lda frame_ready
    bne :-
:   lda PAD_STATUS
    lsr
    bcs :-
    rep #$20
    lda pad
    eor #$FFFF
    and PAD_1
    sta pad_pressed
    lda PAD_1
    sta pad
    rts

vertical_blank:
    rep #$30
    pha
    phx
    phy
    lda f:frame_ready
    beq :+                      ; the game is still busy, and its data bank may be any
    jsr show_frame
    stz frame_ready
:   ply
    plx
    pla
    rti

show_frame:
    stz OAM_ADDRESS
    transfer TO_OAM, oam, $220
    lda #$2000 + $1B0 * 16
    sta VRAM_ADDRESS
    lda animation
    clc
    adc #.loword(animated_tiles)
    tax
    ldy #$400
    lda #TO_VRAM
    sta DMA_MODE
    lda #^animated_tiles
    jsr run_transfer

    lda stale_rows
    beq :+
    jsr send_stale_row
    jsr send_stale_row
:
    sep #$20
    .repeat 2, background
        lda camera_x
        sta SCROLLS + 2 * background
        lda camera_x + 1
        sta SCROLLS + 2 * background
        lda camera_y
        sta SCROLLS + 2 * background + 1
        lda camera_y + 1
        sta SCROLLS + 2 * background + 1
    .endrepeat
    ldx main_screen
    stx MAIN_LAYERS
    ldx math_sources
    stx MATH_SOURCES
    lda f:darkness
    ora #$E0
    sta FIXED_COLOUR
    lda brightness
    sta SCREEN
    rep #$20
    rts

send_palette:
    sep #$20
    stz CGRAM_ADDRESS
    rep #$20
    transfer TO_CGRAM, palette, $200
    rts

; Asks for all 64 rows of both tilemaps to be sent, starting at row A.
refresh_rows:
    sta stale_row
    lda #64
    sta stale_rows
    rts

; Video memory keeps a tilemap as four screens of 32 by 32, so a row goes in two halves.
send_stale_row:
    lda #TO_VRAM
    sta DMA_MODE
    lda stale_row
    and #63
    xba
    lsr
    sta transfer_row
    lsr
    lsr
    bit #$0400
    beq :+
    eor #$0C00
:   pha
    .repeat 4, part
        lda 1, s
        ora #$1000 * (1 - part / 2) + $400 * (part & 1)
        sta VRAM_ADDRESS
        lda transfer_row
        clc
        adc #.loword(upper_map) + LOWER * (part / 2) + 64 * (part & 1)
        tax
        ldy #64
        lda #^upper_map
        jsr run_transfer
    .endrepeat
    pla
    inc stale_row
    dec stale_rows
    rts
