---@meta ejpack.native.isolate

local isolate = {}

---Calls `work` in a copy of this process, so nothing that it changes is seen here.
---@param work fun(): string
---@param seconds number Of processor time.
---@param mebibytes number Of memory, beyond what is in use already.
---@return string? answer
---@return "time"|"memory"|"failure"? cause Without an answer.
function isolate.call(work, seconds, mebibytes) end

return isolate
