//! What Valve's compilers leave behind: logs and BSP files.
