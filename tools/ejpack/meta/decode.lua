---@meta ejpack.native.decode

---Each function returns nil and the cause for bad input.
local decode = {}

---@param text string It may hold blanks.
---@return string?, string?
function decode.base64(text) end

---@param bytes string With zlib's header or gzip's.
---@param limit integer The most bytes that it may unpack to.
---@return string?, string?
function decode.zlib(bytes, limit) end

---@param bytes string
---@param limit integer
---@return string?, string?
function decode.zstd(bytes, limit) end

---@param bytes string
---@param is_big_endian boolean
---@return string? utf8, string?
function decode.utf16(bytes, is_big_endian) end

return decode
