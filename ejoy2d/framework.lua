---Settings that scripts read and write.
---@class ejoy2d.framework
---@field WorkDir string A prefix for asset paths, which scripts add themselves.
---@field AnimationFramePerFrame number How many frames a particle effect's group advances an update.
local framework = {
	WorkDir = "",
	AnimationFramePerFrame = 1,
}

return framework
