-- An AngelCode font of solid blocks, 8 pixels to the em: "A" and "?" on a white page, "B" on a red one.
local encode = require "support.encode"

local tiny = {}

-- 8 by 8 pixels of one colour, 0xRRGGBBAA.
function tiny.png(color)
	local rows = ("\0" .. (">I4"):pack(color):rep(8)):rep(8)
	local header = (">I4I4BBBBB"):pack(8, 8, 8, 6, 0, 0, 0)
	return "\x89PNG\r\n\x1a\n" .. encode.png_chunk("IHDR", header) .. encode.png_chunk("IDAT", encode.zlib(rows))
		.. encode.png_chunk("IEND", "")
end

tiny.pages = { tiny.png(0xffffffff), tiny.png(0xff0000ff) }

tiny.text = [[
info face="Tiny Blocks" size=8 bold=0 padding=0,0,0,0
common lineHeight=10 base=8 scaleW=8 scaleH=8 pages=2 packed=0
page id=0 file="p 0.png"
page id=1 file="p 1.png"
chars count=4
char id=66 x=0 y=0 width=3 height=4 xoffset=0 yoffset=4 xadvance=4 page=1 chnl=15
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15
char id=63 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
]]

local function block(kind, data)
	return ("<Bs4"):pack(kind, data)
end

local function glyph(code, width, height, left, top, advance, page)
	return ("<I4I2I2I2I2i2i2i2BB"):pack(code, 0, 0, width, height, left, top, advance, page, 15)
end

tiny.binary = "BMF\3"
	.. block(1, ("<i2c12z"):pack(-8, "", "Tiny Blocks"))
	.. block(2, ("<I2I2I2I2I2c5"):pack(10, 8, 8, 8, 2, ""))
	.. block(3, "p 0.png\0p 1.png\0")
	.. block(4, glyph(66, 3, 4, 0, 4, 4, 1) .. glyph(65, 4, 6, 1, 2, 6, 0) .. glyph(63, 1, 1, 0, 0, 2, 0)
		.. glyph(32, 0, 0, 0, 0, 3, 0))
	.. block(5, ("<I4I4i2"):pack(65, 66, -1))

return tiny
