;; The dot product of a query in 16-bit integers and a row in 8-bit integers, sixteen dimensions at a time.
(module
  (import "host" "memory" (memory 1))

  ;; $query and $row are addresses. $length is a multiple of 16.
  (func (export "dot") (param $query i32) (param $row i32) (param $length i32) (result i32)
    (local $end i32)
    (local $sums v128)
    (local.set $end (i32.add (local.get $row) (local.get $length)))

    (loop $next
      (local.set $sums
        (i32x4.add
          (local.get $sums)
          (i32x4.add
            (i32x4.dot_i16x8_s (v128.load (local.get $query)) (v128.load8x8_s (local.get $row)))
            (i32x4.dot_i16x8_s
              (v128.load offset=16 (local.get $query))
              (v128.load8x8_s offset=8 (local.get $row))))))
      (local.set $query (i32.add (local.get $query) (i32.const 32)))
      (local.set $row (i32.add (local.get $row) (i32.const 16)))
      (br_if $next (i32.lt_u (local.get $row) (local.get $end))))

    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $sums)) (i32x4.extract_lane 1 (local.get $sums)))
      (i32.add (i32x4.extract_lane 2 (local.get $sums)) (i32x4.extract_lane 3 (local.get $sums))))))
