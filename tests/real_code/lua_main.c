/* Follows Lua's own sources, and runs the script on standard input. */
int main(void) {
    lua_State *state = luaL_newstate();
    luaL_openlibs(state);
    int has_failed = luaL_dofile(state, NULL);
    if (has_failed)
        fprintf(stderr, "%s\n", lua_tostring(state, -1));
    lua_close(state);
    return has_failed;
}
