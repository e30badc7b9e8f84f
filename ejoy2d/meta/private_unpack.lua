---@meta ejoy2d.private.unpack

---What a pack holds, as the entries of a description. It is no part of the interface.
---Each function takes a meta's `pack`, and makes new tables.
local unpack = {}

---A description that packs to the same blob.
---@param packed userdata
---@return table[]
function unpack.description(packed) end

---One entry for each texture, described or not.
---@param packed userdata
---@return { tex: integer, file: string?, filter: string?, premultiplied: boolean? }[]
function unpack.textures(packed) end

---@param packed userdata
---@return { name: string, file: string?, index: integer?, filter: string? }[]
function unpack.fonts(packed) end

---@param packed userdata
---@return table<string, { picture: integer, config: table }>
function unpack.emitters(packed) end

---@param packed userdata
---@param name string
---@return any value Nil if no data has that name.
function unpack.data(packed, name) end

---The keys that a particle configuration may have.
---@return string[]
function unpack.particle_keys() end

return unpack
