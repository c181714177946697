/* The one function of bcryptprimitives.dll that pydantic-core needs, and Wine 8 lacks. */
int SystemFunction036(void *, unsigned long);

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, length) & 255;
}

int DllMainCRTStartup(void *module, unsigned reason, void *reserved) { return 1; }
