---@meta ejpack.native.host

---Each means what the flag of ej2d does.
---@class ejpack.HostOptions
---@field width integer
---@field height integer
---@field headless? true
---@field frames? integer
---@field screenshot? string
---@field input? string

local host = {}

---Attaches GL, once. It is an error if there is none, or no display for a window.
---@param options ejpack.HostOptions
---@return boolean is_open If not, the host has printed why.
function host.open(options) end

---Runs the game that `ejoy2d.start` was given, until its window closes.
---@return integer status
function host.run() end

return host
