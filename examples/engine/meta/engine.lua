---@meta engine

---What the example engine adds for its scripts.
local engine = {}

---Plays sounds/NAME.wav, from beside the script. A missing file is an error, unless there is no sound device.
---@param name string
function engine.play(name) end

---Answers with `message(id, "SAVED")`, or with "FAILED" and the reason.
---@param name string Of a to z, 0 to 9 and _.
---@param data string
---@return integer id
function engine.save(name, data) end

---Answers with `message(id, "LOADED", data)`, or with "FAILED" and the reason. What was never saved is nil.
---@param name string
---@return integer id
function engine.load(name) end

return engine
