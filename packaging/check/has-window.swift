// Succeeds if the given process shows a window too large to be an alert.
// Titles would need leave to record the screen; sizes do not.
import CoreGraphics
import Foundation

let pid = Int(CommandLine.arguments[1]) ?? -1
let windows = CGWindowListCopyWindowInfo(.optionOnScreenOnly, kCGNullWindowID) as? [[String: Any]] ?? []
for window in windows where (window[kCGWindowOwnerPID as String] as? Int) == pid {
    let bounds = window[kCGWindowBounds as String] as? [String: Double] ?? [:]
    if (bounds["Width"] ?? 0) >= 640 && (bounds["Height"] ?? 0) >= 480 {
        exit(0)
    }
}
exit(1)
