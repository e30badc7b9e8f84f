-- Palette swaps. The art is drawn once, in spring, which needs none.
local sprite = require "ejoy2d.sprite"

-- The art's colours, from dark to light.
local RAMPS = {
	grass = { 0x3f8452, 0x59a257, 0x6fb85c, 0x92d068 },
	leaves = { 0x1e4a44, 0x2b6e4a, 0x48964c, 0x86c85a },
	blossom = { 0x8a3f6b, 0xc9628a, 0xf095b0, 0xffd0d8 },
	moss = { 0x4f8a55, 0x7db562 },
	sand = { 0xb8946c, 0xd6b688, 0xe3c898, 0xeed9ae },
	wood = { 0x5a3029, 0x8c4f30, 0xbf7a40, 0xe2a75c, 0xf6d08a },
}

---@param ramps table<string, integer[]> What some of them become.
---@return ejoy2d.Palette
local function swap(ramps)
	local colors = {}
	for name, ramp in pairs(ramps) do
		for shade, color in ipairs(ramp) do
			colors[RAMPS[name][shade]] = color
		end
	end
	return sprite.palette(colors)
end

return {
	summer = swap {
		grass = { 0x2c7048, 0x3c8c4a, 0x4ea24c, 0x78c056 },
		blossom = { 0x27573c, 0x4a8a3c, 0x84bc44, 0xc8e468 },
	},
	autumn = swap {
		grass = { 0x84703c, 0xa89044, 0xc0a850, 0xdcc66c },
		leaves = { 0x5c3428, 0xa0562a, 0xdc8c30, 0xf8c850 },
		blossom = { 0x5e2038, 0xa02c38, 0xdc4c38, 0xf88c50 },
		moss = { 0x9c7434, 0xcca448 },
	},
	winter = swap {
		grass = { 0x9cb0d4, 0xc4d4ec, 0xe4eef8, 0xffffff },
		leaves = { 0x24405a, 0x34687a, 0x6ca0a8, 0xf4faff },
		blossom = { 0x5c6c9c, 0x98acd8, 0xd0def4, 0xffffff },
		moss = { 0xdce8f8, 0xffffff },
		sand = { 0x8c8490, 0xb0a4a4, 0xc4b8b0, 0xd4cac0 },
	},
	jade = swap { wood = { 0x174a4c, 0x1f7a70, 0x2ea890, 0x5cd4ac, 0xb4f5d8 } },
}
