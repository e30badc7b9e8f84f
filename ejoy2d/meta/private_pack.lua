---@meta ejoy2d.private.pack

---What `ejoy2d.spritepack` is built on. It is no part of the interface.
local pack = {}

---Packs a description, without changing it. An error names the entry and the field.
---@param description table[]
---@return ejoy2d.Meta
function pack.pack(description) end

---Opens what `spritepack.export` wrote, or one of ejoy2d's raw files.
---@param bytes string
---@return ejoy2d.Meta
function pack.import(bytes) end

---@param packed userdata A meta's `pack`.
---@return string
function pack.blob(packed) end

---@param name string
---@param packed userdata A meta's `pack`.
---@param exports table<string, integer>
---@param textures integer[]
function pack.register(name, packed, exports, textures) end

---@param name string
---@return userdata? package Nil if none has that name.
---@return table<string, integer> exports Only with a package.
function pack.find(name) end

return pack
