-- The package "valley": pictures cut from valley.1.png, and the animations made of them.
-- A description is only data, but it is Lua, so loops can write its frames.
local matrix = require "ejoy2d.matrix"

local SKY, PEAKS, HILLS, MEADOW, SUN, CLOUD, PINE, GLOW = 0, 1, 2, 3, 4, 5, 6, 7
local ENVELOPE, FLAME, TOWER, SAIL, BOARD, WINDOW, NEWS = 8, 9, 10, 11, 12, 13, 14
local BURNER, BALLOON, SAILS, MILL, STARS, TICKER, SCENE = 15, 16, 17, 18, 19, 20, 21

---@param box number[] Left, top, width and height.
---@param unit number
---@return number[]
local function corners(box, unit)
	local left, top = box[1] * unit, box[2] * unit
	local right, bottom = left + box[3] * unit, top + box[4] * unit
	return { left, top, right, top, right, bottom, left, bottom }
end

---@param id integer
---@param texels number[] A box of the atlas.
---@param pixels number[] The box that it fills, around the picture's origin.
---@return table
local function picture(id, texels, pixels)
	return { type = "picture", id = id, { src = corners(texels, 1), screen = corners(pixels, 16) } }
end

---@param index integer Which component, from 0.
---@param srt ejoy2d.Srt
---@param color? integer
---@return table
local function part(index, srt, color)
	return { index = index, mat = { matrix(srt):export() }, color = color }
end

---An action that loops.
---@param count integer
---@param frame_at fun(turn: number): table The parts of a frame; `turn` runs from 0 toward 1.
---@return table
local function loop(count, frame_at)
	local frames = {}
	for i = 1, count do
		frames[i] = frame_at((i - 1) / count)
	end
	return frames
end

---@param turn number
---@return number
local function wave(turn)
	return math.sin(2 * math.pi * turn)
end

local glow = picture(GLOW, { 416, 590, 64, 64 }, { -32, -32, 64, 64 })
glow.export = "glow"

return {
	picture(SKY, { 1012, 505, 8, 254 }, { 0, 0, 1024, 570 }),
	picture(PEAKS, { 0, 0, 1024, 229 }, { 0, 380, 1024, 264 }),
	picture(HILLS, { 0, 234, 1024, 129 }, { 0, 545, 1024, 170 }),
	picture(MEADOW, { 0, 368, 1024, 129 }, { 0, 639, 1024, 129 }),
	picture(SUN, { 680, 504, 128, 128 }, { -64, -64, 128, 128 }),
	picture(CLOUD, { 416, 504, 260, 80 }, { -130, -40, 260, 80 }),
	picture(PINE, { 332, 504, 80, 150 }, { -40, -140, 80, 150 }),
	picture(ENVELOPE, { 0, 504, 180, 250 }, { -90, -84, 180, 250 }),
	picture(FLAME, { 484, 590, 24, 36 }, { -12, -33, 24, 36 }),
	picture(TOWER, { 184, 504, 100, 190 }, { -50, -186, 100, 190 }),
	picture(SAIL, { 288, 504, 40, 124 }, { -8, -116, 40, 124 }),
	picture(BOARD, { 416, 660, 480, 52 }, { 0, 0, 480, 52 }),
	glow,
	{ type = "panel", id = WINDOW, width = 436, height = 44, scissor = true },
	{ type = "label", id = NEWS, size = 20, color = 0xfffff1d6, noedge = true },

	{
		type = "animation", id = BURNER,
		component = { { id = GLOW }, { id = FLAME } },
		loop(12, function(turn)
			return {
				part(0, { y = -12, scale = 1.3 + 0.1 * wave(turn) }, 0xa0ffc060),
				part(1, { sx = 0.8, sy = 0.85 + 0.15 * wave(2 * turn), rot = 5 * wave(turn) }),
			}
		end),
	},
	{
		-- A component without a name follows its parent's frame. One without an id is an anchor.
		type = "animation", id = BALLOON, export = "balloon",
		component = { { id = ENVELOPE }, { id = BURNER }, { name = "basket" } },
		loop(180, function(turn)
			local tilt = 3 * wave(turn)
			return {
				{ index = 1, mat = { matrix { y = 134 }:rot(tilt):export() } },
				{ index = 2, mat = { matrix { y = 164 }:rot(tilt):export() } },
				part(0, { rot = tilt }),
			}
		end),
	},
	{
		type = "animation", id = SAILS,
		component = { { id = SAIL } },
		loop(75, function(turn)
			local parts = {}
			for i = 1, 4 do
				parts[i] = part(0, { rot = 90 * (i + turn) })
			end
			return parts
		end),
	},
	{
		type = "animation", id = MILL,
		component = { { id = TOWER }, { id = SAILS } },
		{ { 0, part(1, { y = -152 }) } },
	},
	{
		type = "animation", id = STARS,
		component = { { id = GLOW } },
		loop(60, function(turn)
			local parts = {}
			for i = 1, 60 do
				local size = 0.09 + i % 3 * 0.02 + 0.025 * wave(turn + i / 7)
				parts[i] = part(0, { x = i * i * 211 % 1021, y = i * 4, scale = size }, (255 - 3 * i) << 24 | 0xffffff)
			end
			return parts
		end),
	},
	{
		-- The panel clips the parts that come after it.
		type = "animation", id = TICKER,
		component = { { id = BOARD }, { id = WINDOW }, { id = NEWS, name = "news" } },
		{ { 0, part(1, { x = 22, y = 4 }), part(2, { x = 22, y = 14 }) } },
	},
	{
		type = "animation", id = SCENE, export = "scene",
		component = {
			{ id = SKY }, { id = STARS }, { id = GLOW }, { id = SUN }, { id = CLOUD }, -- 0 to 4
			{ id = PEAKS }, { id = HILLS }, { id = MEADOW }, { id = MILL }, { id = PINE }, -- 5 to 9
			{ id = BALLOON, name = "far" }, { id = BALLOON, name = "middle" }, { id = BALLOON, name = "near" },
			{ id = TICKER, name = "ticker" },
		},
		loop(600, function(turn)
			local drift, bob = wave(turn), wave(3 * turn)
			return {
				0, 1,
				part(2, { x = 500, y = 470, scale = 7 }, 0xb0ffdca0),
				part(3, { x = 500, y = 470 }),
				part(4, { x = 150 + 40 * drift, y = 330 }, 0x90ffffff),
				part(4, { x = 950 - 30 * drift, y = 340, sx = -0.9, sy = 0.8 }, 0x70ffffff),
				part(4, { x = 570 + 20 * drift, y = 436, sx = 0.6, sy = 0.45 }, 0xc0ffffff),
				5,
				part(10, { x = 350 - 20 * drift, y = 376 + 6 * bob, scale = 0.42 }, 0xffffe0f0),
				part(8, { x = 868, y = 580, scale = 0.5 }, 0xffc8b0e0),
				part(9, { x = 640, y = 600, scale = 0.4 }),
				part(9, { x = 668, y = 592, scale = 0.5 }),
				6,
				part(8, { x = 190, y = 666, scale = 1.05 }),
				part(9, { x = 36, y = 678, scale = 1.1 }),
				part(9, { x = 330, y = 660, scale = 0.7 }),
				part(9, { x = 920, y = 712, scale = 0.9 }),
				part(9, { x = 984, y = 706, scale = 1.25 }),
				7,
				part(11, { x = 490 + 25 * drift, y = 250 - 8 * bob, scale = 0.62 }),
				part(12, { x = 770 - 35 * drift, y = 190 + 12 * bob, scale = 1.1 }),
				part(13, { x = 272, y = 700 }),
			}
		end),
	},
}
