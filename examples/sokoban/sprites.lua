-- The package: what ejpack made of art/, with the panda's actions and two emitters.
local MIRRORED = { -1024, 0, 0, 1024, 0, 0 }

local panda = { type = "animation", id = 0, export = "panda", component = {} }

---Adds an action with a frame for each pose.
---@param name string
---@param poses string[]
---@param prefix string Of the poses' pictures.
---@param mat? integer[]
local function add_action(name, poses, prefix, mat)
	local action = { action = name, rate = 14 }
	for frame, pose in ipairs(poses) do
		table.insert(panda.component, { id = prefix .. pose })
		action[frame] = { { index = #panda.component - 1, mat = mat } }
	end
	table.insert(panda, action)
end

for _, direction in ipairs { "down", "up", "left", "right" } do
	local prefix = (direction == "left" or direction == "right") and "panda/side_" or "panda/" .. direction .. "_"
	local mat = direction == "left" and MIRRORED or nil
	add_action("stand_" .. direction, { "stand" }, prefix, mat)
	add_action("walk_" .. direction, { "left_foot", "stand", "right_foot", "stand" }, prefix, mat)
	add_action("push_" .. direction, { "push" }, prefix, mat)
end
add_action("cheer", { "cheer" }, "panda/")

return {
	{ type = "include", file = "packed/art.lua" },
	panda,
	{
		type = "emitter", export = "petals", picture = "petal",
		config = {
			maxParticles = 50, duration = -1, particleLifespan = 7, startParticleSize = 3, finishParticleSize = -1,
			sourcePositionVariancex = 200, sourcePositionVariancey = 120, angle = 230, angleVariance = 20, speed = 16,
			startColorRed = 1, startColorGreen = 1, startColorBlue = 1, startColorAlpha = 1,
			finishColorRed = 1, finishColorGreen = 1, finishColorBlue = 1, finishColorAlpha = 0,
		},
	},
	{
		type = "emitter", export = "sparks", picture = "spark",
		config = {
			maxParticles = 80, duration = -1, particleLifespan = 0.6, startParticleSize = 5, finishParticleSize = 2,
			angle = 90, angleVariance = 70, speed = 60, speedVariance = 25, gravityy = -150, positionType = 2,
			startColorRed = 1, startColorGreen = 1, startColorBlue = 0.8, startColorAlpha = 1,
			finishColorRed = 1, finishColorGreen = 0.8, finishColorBlue = 0.2, finishColorAlpha = 0.5,
		},
	},
}
