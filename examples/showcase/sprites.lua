-- The package: what ejpack made of art/, and the animations and emitters made of that.
local FRAMES = 90 -- of one sway

---@class showcase.Joint
---@field [1] string The picture or animation; or with `is_anchor`, nothing but a named place.
---@field name? string Scripts reach a named part as a field. It keeps its own frame.
---@field is_anchor? boolean
---@field x? number
---@field y? number
---@field angle? number
---@field sway? number Degrees to either side.
---@field lag? number Behind the other parts, in radians.

---@param joint showcase.Joint
---@param frame integer
---@return number[] matrix
local function pose(joint, frame)
	local swing = math.sin(frame / FRAMES * 2 * math.pi - (joint.lag or 0))
	local angle = math.rad((joint.angle or 0) + (joint.sway or 0) * swing)
	local cos, sin = 1024 * math.cos(angle), 1024 * math.sin(angle)
	return { cos, sin, -sin, cos, 16 * (joint.x or 0), 16 * (joint.y or 0) }
end

local entries = { { type = "include", file = "packed/art.lua" } }

---@param entry table
local function add_sprite(entry)
	entry.id = #entries
	entries[#entries + 1] = entry
end

---Adds an animation whose parts sway about their joints.
---@param export string
---@param joints showcase.Joint[]
local function rig(export, joints)
	local components, action = {}, { rate = 30 }
	for i, joint in ipairs(joints) do
		components[i] = joint.is_anchor and { name = joint[1] } or { id = joint[1], name = joint.name }
	end
	for frame = 1, FRAMES do
		action[frame] = {}
		for i, joint in ipairs(joints) do
			action[frame][i] = { index = i - 1, mat = pose(joint, frame) }
		end
	end
	add_sprite { type = "animation", export = export, component = components, action }
end

add_sprite {
	type = "animation", export = "eyes", component = { { id = "eyes_open" }, { id = "eyes_shut" } },
	{ { 0, duration = 2.6 }, { 1, duration = 0.15 }, { 0, duration = 1.4 }, { 1, duration = 0.9 } },
}
rig("face", { { "head" }, { "eyes", name = "eyes" }, { "voice", is_anchor = true, y = -104 } })
rig("sleeve", { { "hand", is_anchor = true, x = 45, angle = 20 }, { "arm" } })
rig("fox", {
	{ "tail", x = -26, y = -8, angle = -8, sway = 12, lag = 1.5 },
	{ "body" },
	{ "sleeve", name = "arm", x = 8, y = -54, angle = -14, sway = 8, lag = 0.6 },
	{ "face", name = "head", x = 2, y = -68, sway = 5, lag = 1 },
})
rig("skiff", { { "fox", name = "fox", x = -10, y = -26 }, { "hull" } })
rig("boat", { { "skiff", name = "deck", sway = 1.6 } })

rig("gear/lamp", { { "pole" }, { "paper_lamp", x = 83, y = -65, sway = 13, lag = 2 } })
rig("gear/sparkler", { { "stick" }, { "tip", is_anchor = true, x = 46, y = -62 } })
rig("gear/parasol", { { "parasol", sway = 4 } })

local GL_ONE = 1

entries[#entries + 1] = {
	type = "emitter", export = "sparks", picture = "star",
	config = {
		maxParticles = 260, duration = -1, particleLifespan = 0.55, particleLifespanVariance = 0.3,
		angleVariance = 180, speed = 75, speedVariance = 55, gravityy = -110,
		startParticleSize = 9, finishParticleSize = 3, blendFuncSource = GL_ONE, blendFuncDestination = GL_ONE,
		startColorRed = 1, startColorGreen = 0.85, startColorBlue = 0.5, startColorAlpha = 1,
		finishColorRed = 1, finishColorGreen = 0.3, finishColorAlpha = 0.6,
	},
}
entries[#entries + 1] = {
	type = "emitter", export = "firework", picture = "star",
	config = {
		maxParticles = 400, particleLifespan = 1.3, particleLifespanVariance = 0.4,
		angleVariance = 180, speed = 120, speedVariance = 70, gravityy = -26, radialAcceleration = -60,
		startParticleSize = 10, finishParticleSize = 4, blendFuncSource = GL_ONE, blendFuncDestination = GL_ONE,
		startColorRed = 1, startColorGreen = 1, startColorBlue = 1, startColorAlpha = 1,
		finishColorRed = 1, finishColorGreen = 1, finishColorBlue = 1, finishColorAlpha = 0,
	},
}

return entries
