/* The values that scripts get back from a pack as they described them.
 * A mistake comes back as a message, pushed on the stack, for the caller to give its place. */
#ifndef EJ_LUALIB_DESCRIPTION_H
#define EJ_LUALIB_DESCRIPTION_H

#include "binding.h"

/* unpack.c: pushes the shortest decimal that is stored as this float. */
void ejl_push_float(lua_State *L, float number);

/* Data is stored as CBOR. An item starts with a byte of 3 bits of kind and 5 of a number. */
enum { CBOR_UNSIGNED, CBOR_NEGATIVE, CBOR_BYTES, CBOR_TEXT, CBOR_ARRAY, CBOR_MAP, CBOR_SIMPLE = 7 };
enum { CBOR_FALSE = 20, CBOR_TRUE, CBOR_ONE_BYTE = 24, CBOR_EIGHT_BYTES = 27, CBOR_KIND_SHIFT = 5 };
enum { DATA_MAX_DEPTH = 100 };

/* description_data.c: pushes a userdata in which the encoding of the value at `index` lies. */
const char *ejl_encode_data(lua_State *L, int index, ej_string *encoded);

/* unpack_data.c: raises an error if the encoding is damaged. */
void ejl_push_data(lua_State *L, ej_string encoded);

#endif
